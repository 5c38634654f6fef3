package dev.tailrace.kafka;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** A real broker in this JVM, on the loopback address only, with plain clients to check it by. */
final class Broker implements AutoCloseable {
    static final String PASSWORD = "correct-horse-7";

    /** Gives every test the same broker, and stops it after the last. */
    static final class Shared implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Broker.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .getOrComputeIfAbsent(Broker.class, key -> start());
        }
    }

    final String address;
    final String saslAddress;
    final Admin admin;
    private final Path folder = Files.createTempDirectory("tailrace-broker");
    private final Properties settings = new Properties();
    private final KafkaProducer<String, String> producer;
    private KafkaRaftServer server;

    private Broker() throws Exception {
        String controller;
        InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
        try (ServerSocket a = new ServerSocket(0, 1, loopback);
                ServerSocket b = new ServerSocket(0, 1, loopback);
                ServerSocket c = new ServerSocket(0, 1, loopback)) {
            address = "127.0.0.1:" + a.getLocalPort();
            saslAddress = "127.0.0.1:" + b.getLocalPort();
            controller = "127.0.0.1:" + c.getLocalPort();
        }
        settings.load(new StringReader("""
                process.roles=broker,controller
                node.id=1
                listeners=PLAINTEXT://%s,SASL://%s,CONTROLLER://%3$s
                controller.quorum.voters=1@%3$s
                controller.listener.names=CONTROLLER
                listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
                sasl.enabled.mechanisms=PLAIN
                listener.name.sasl.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_desk="%4$s";
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                transaction.state.log.num.partitions=1
                transaction.abort.timed.out.transaction.cleanup.interval.ms=200
                log.retention.ms=-1
                log.cleaner.dedupe.buffer.size=2097152
                """.formatted(address, saslAddress, controller, PASSWORD)));
        settings.put("log.dirs", folder.toString());
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
                .setNodeId(1)
                .setClusterId(Uuid.randomUuid().toString())
                .addDirectory(folder.toString())
                .setMetadataLogDirectory(folder.toString())
                .setControllerListenerName("CONTROLLER")
                .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
                .run();
        up();
        admin = Admin.create(client(Map.of()));
        producer = producer(Map.of());
    }

    private static Broker start() {
        try {
            return new Broker();
        } catch (Exception e) {
            throw new IllegalStateException("The broker did not start", e);
        }
    }

    void up() {
        server = new KafkaRaftServer(KafkaConfig.fromProps(settings, false), Time.SYSTEM);
        server.startup();
    }

    void down() {
        server.shutdown();
        server.awaitShutdown();
    }

    Kafka kafka() {
        return Kafka.at(address);
    }

    String create(String topic, int partitions) throws Exception {
        admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1)))
                .all()
                .get();
        await(() -> admin.listTopics().names().get().contains(topic));
        return topic;
    }

    /** Returns once the broker has them. A value may be null. */
    void send(String topic, int partition, long millis, String key, String... values) throws Exception {
        var sent = Arrays.stream(values)
                .map(value -> producer.send(new ProducerRecord<>(topic, partition, millis, key, value)))
                .toList();
        for (var each : sent) {
            each.get();
        }
    }

    KafkaProducer<String, String> producer(Map<String, Object> more) {
        return new KafkaProducer<>(client(more), new StringSerializer(), new StringSerializer());
    }

    /** What is committed, partition by partition. */
    List<ConsumerRecord<String, String>> read(String topic) {
        List<ConsumerRecord<String, String>> records = new ArrayList<>();
        try (var consumer = new KafkaConsumer<>(
                client(Map.of("isolation.level", "read_committed", "fetch.max.wait.ms", 10)),
                new StringDeserializer(),
                new StringDeserializer())) {
            for (int i = 0, count = consumer.partitionsFor(topic).size(); i < count; i++) {
                TopicPartition partition = new TopicPartition(topic, i);
                consumer.assign(List.of(partition));
                consumer.seekToBeginning(List.of(partition));
                long end = consumer.endOffsets(List.of(partition)).get(partition);
                while (consumer.position(partition) < end) {
                    consumer.poll(ofMillis(20)).forEach(records::add);
                }
            }
        }
        return records;
    }

    List<String> values(String topic) {
        return read(topic).stream().map(ConsumerRecord::value).toList();
    }

    static void await(Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + ofSeconds(90).toNanos();
        while (!condition.call()) {
            assertThat(deadline - System.nanoTime())
                    .as("time left to wait for a condition")
                    .isPositive();
            LockSupport.parkNanos(MILLISECONDS.toNanos(10));
        }
    }

    @Override
    public void close() throws IOException {
        producer.close(Duration.ZERO);
        admin.close(Duration.ZERO);
        down();
        Utils.delete(folder.toFile());
    }

    private Map<String, Object> client(Map<String, Object> more) {
        Map<String, Object> all =
                new HashMap<>(Map.of("bootstrap.servers", address, "enable.metrics.push", false, "linger.ms", 0));
        all.putAll(more);
        return all;
    }
}
