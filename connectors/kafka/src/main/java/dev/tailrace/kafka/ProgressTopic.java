package dev.tailrace.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.ResultNumber;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * Where an exactly-once sink keeps its number: under its transactional id, in the first partition of a compacted topic. A
 * consumer group's offsets could also join a transaction, but they expire, and a quiet sink would forget what it holds.
 */
final class ProgressTopic {
    /** The last result that a sink committed, and the output that it came from. */
    record Stored(ResultNumber last, OptionalLong origin) {
        static final Stored NOTHING = new Stored(ResultNumber.NONE, OptionalLong.empty());
    }

    private static final Pattern VALUE =
            Pattern.compile("epoch (\\d{1,18}) sequence (\\d{1,18}) origin (\\p{XDigit}{16})");

    /** Longer than brokers let any transaction stay open, by default. */
    private static final Duration PATIENCE = ofMinutes(16);

    private final Clients clients;
    private final TopicPartition partition;
    private final byte[] key;

    ProgressTopic(Clients clients, String topic, String transactionalId) {
        this.clients = clients;
        this.partition = new TopicPartition(topic, 0);
        this.key = transactionalId.getBytes(UTF_8);
    }

    /** Makes the topic, or checks that the one there forgets nothing. */
    void prepare(Admin admin) throws InterruptedException {
        ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, partition.topic());
        String policy;
        try {
            policy = requireNonNull(
                            clients.await(admin.describeConfigs(List.of(topic)).all())
                                    .get(topic))
                    .get("cleanup.policy")
                    .value();
        } catch (UnknownTopicOrPartitionException e) {
            policy = create(admin);
        }
        if (!policy.equals("compact")) {
            throw new IllegalStateException(
                    "Topic '%s' has cleanup.policy=%s, so it would forget what the sink holds. Set it to compact."
                            .formatted(partition.topic(), policy));
        }
    }

    ProducerRecord<byte[], byte[]> record(ResultNumber last, long origin) {
        return new ProducerRecord<>(
                partition.topic(),
                partition.partition(),
                key,
                ("epoch " + last.epoch() + " sequence " + last.sequence() + " origin "
                                + HexFormat.of().toHexDigits(origin))
                        .getBytes(UTF_8));
    }

    /** The last number that was committed. It looks ever further back from the end, since the topic may be long. */
    Stored read() throws InterruptedException {
        try (KafkaConsumer<byte[], byte[]> consumer = clients.with("isolation.level", "read_committed")
                .with("fetch.max.wait.ms", 10)
                .consumer()) {
            consumer.assign(List.of(partition));
            long oldest =
                    requireNonNull(consumer.beginningOffsets(List.of(partition)).get(partition));
            // The very end: the consumer's own stops at another sink's open transaction, and our number may lie past
            // that.
            long end;
            try (Admin admin = clients.admin()) {
                end = clients.await(admin.listOffsets(Map.of(partition, OffsetSpec.latest()))
                                .partitionResult(partition))
                        .offset();
            }
            for (long span = 64; end > oldest; span *= 8) {
                long start = Math.max(oldest, end - span);
                Stored last = lastBetween(consumer, start, end);
                if (last != null) {
                    return last;
                }
                end = start;
            }
            return Stored.NOTHING;
        }
    }

    private @Nullable Stored lastBetween(KafkaConsumer<byte[], byte[]> consumer, long start, long end) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        Stored last = null;
        consumer.seek(partition, start);
        while (consumer.position(partition) < end) {
            if (System.nanoTime() - deadline > 0) {
                throw new IllegalStateException(
                        "Topic '%s' could not be read to its end. Check the brokers, and look for a hanging transaction."
                                .formatted(partition.topic()));
            }
            for (ConsumerRecord<byte[], byte[]> record : consumer.poll(ofMillis(100))) {
                if (Arrays.equals(record.key(), key)) {
                    last = record.value() == null ? Stored.NOTHING : parse(record);
                }
            }
        }
        return last;
    }

    private Stored parse(ConsumerRecord<byte[], byte[]> record) {
        Matcher value = VALUE.matcher(new String(record.value(), UTF_8));
        if (!value.matches()) {
            throw new IllegalStateException(
                    "Offset %d of topic '%s' is not a result's number. Let only sinks write there."
                            .formatted(record.offset(), partition.topic()));
        }
        return new Stored(
                new ResultNumber(Long.parseLong(value.group(1)), Long.parseLong(value.group(2))),
                OptionalLong.of(HexFormat.fromHexDigitsToLong(value.group(3))));
    }

    /** Returns its policy. */
    private String create(Admin admin) throws InterruptedException {
        NewTopic topic = new NewTopic(partition.topic(), Optional.of(1), Optional.empty())
                .configs(Map.of("cleanup.policy", "compact", "segment.bytes", Integer.toString(16 << 20)));
        try {
            clients.await(admin.createTopics(List.of(topic)).all());
        } catch (TopicExistsException e) {
            // Another sink has just made it.
        }
        return "compact";
    }
}
