package dev.tailrace.kafka;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Makes Kafka's clients from the user's properties, which may hold secrets and so go nowhere else. Immutable. */
final class Clients {
    private static final Map<String, String> RESERVED = Map.of(
            "bootstrap.servers", "Give the servers to Kafka.at",
            "auto.offset.reset", "Use the source's fromLatest, from or skipLostRecords",
            "enable.auto.commit", "Offsets are kept in the job's checkpoints",
            "transactional.id", "Give a name to exactlyOnce",
            "acks", "Sinks always wait for all replicas",
            "enable.idempotence", "Sinks are always idempotent",
            "key.serializer", "Give a Format to key",
            "key.deserializer", "Give a Format to key",
            "value.serializer", "Give a Format to sink",
            "value.deserializer", "Give a Format to source");

    private final String servers;
    private final Map<String, Object> properties;

    Clients(String servers, Map<String, Object> properties) {
        this.servers = servers;
        this.properties = Map.copyOf(properties);
    }

    Clients with(String name, Object value) {
        if (RESERVED.containsKey(name)) {
            throw new IllegalArgumentException(
                    "The Kafka property '%s' cannot be set. %s.".formatted(name, RESERVED.get(name)));
        }
        Map<String, Object> more = new HashMap<>(properties);
        more.put(name, value);
        return new Clients(servers, more);
    }

    Admin admin() {
        return create(Admin::create, Map.of(), Map.of());
    }

    KafkaConsumer<byte[], byte[]> consumer() {
        return create(
                all -> new KafkaConsumer<>(all, new ByteArrayDeserializer(), new ByteArrayDeserializer()),
                Map.of("isolation.level", "read_committed"),
                Map.of("auto.offset.reset", "none", "enable.auto.commit", false, "allow.auto.create.topics", false));
    }

    KafkaProducer<byte[], byte[]> producer(@Nullable String transactionalId) {
        Map<String, Object> fixed = new HashMap<>(Map.of("acks", "all", "enable.idempotence", true));
        if (transactionalId != null) {
            fixed.put("transactional.id", transactionalId);
        }
        return create(
                all -> new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer()),
                Map.of("linger.ms", 0),
                fixed);
    }

    /** Fails if there is no such topic. A client would make it, and so hide a misspelling. */
    TopicDescription describe(Admin admin, String topic) throws InterruptedException {
        try {
            return requireNonNull(
                    await(admin.describeTopics(List.of(topic)).allTopicNames()).get(topic));
        } catch (UnknownTopicOrPartitionException e) {
            throw new IllegalStateException("%s has no topic '%s'. Create it first.".formatted(this, topic), e);
        }
    }

    /** Waits for an admin client's answer, and throws the failure itself. */
    <T> T await(Future<T> answer) throws InterruptedException {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof TimeoutException) {
                throw new IllegalStateException(
                        "%s did not answer in time. Check the address and security.protocol.".formatted(this), e);
            }
            throw e.getCause() instanceof KafkaException failure ? failure : new KafkaException(e);
        }
    }

    private <T> T create(
            Function<Map<String, Object>, T> constructor, Map<String, Object> defaults, Map<String, Object> fixed) {
        Map<String, Object> all = new HashMap<>(defaults);
        all.put("bootstrap.servers", servers);
        all.put("enable.metrics.push", false);
        all.putAll(properties);
        all.putAll(fixed);
        try {
            return constructor.apply(all);
        } catch (RuntimeException e) {
            throw isFromJaasParser(e)
                    ? new IllegalArgumentException(
                            "The Kafka property 'sasl.jaas.config' cannot be parsed. Write it as: LoginModule required name=\"value\" ...;")
                    : e;
        }
    }

    /** That parser quotes the word at which it gave up, which may be the password. */
    private static boolean isFromJaasParser(@Nullable Throwable failure) {
        return failure != null
                && (Arrays.stream(failure.getStackTrace())
                                .anyMatch(frame -> frame.getClassName().endsWith(".JaasConfig"))
                        || isFromJaasParser(failure.getCause()));
    }

    @Override
    public String toString() {
        return "Kafka at " + servers;
    }
}
