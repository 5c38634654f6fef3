package dev.tailrace.kafka;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.SequencedSink;
import dev.tailrace.core.io.Sink;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The options of a sink for one topic, which must exist. {@link #exactlyOnce} or {@link #atLeastOnce} makes the sink.
 *
 * <p>One thread at a time. A sink that it makes serves one output at a time.
 */
public final class KafkaSinkBuilder {
    private final Clients clients;
    private final Format values;
    private final String topic;
    private @Nullable Keys keys;
    private @Nullable String timestamp;
    private @Nullable String progressTopic;
    private OutputMode mode = OutputMode.APPEND;

    KafkaSinkBuilder(Clients clients, Format values, String topic) {
        this.clients = clients;
        this.values = requireNonNull(values);
        this.topic = requireNonNull(topic);
    }

    /**
     * Gives each record a key made of these columns, or with none named, of the stream's own key. The value still holds every
     * column. Rows of one key go to one partition, and so keep their order.
     */
    public KafkaSinkBuilder key(Format format, String... columns) {
        keys = new Keys(format, List.of(columns));
        return this;
    }

    /**
     * Takes an updating stream: a new value is a record, and a delete is a tombstone. The records' key is the stream's, in the
     * format of the values unless {@link #key} gives another.
     */
    public KafkaSinkBuilder upserts() {
        mode = OutputMode.UPDATE;
        return this;
    }

    /** Stamps each record with this column's millisecond, or if that is NULL with the time of sending, as by default. */
    public KafkaSinkBuilder timestampColumn(String column) {
        timestamp = requireNonNull(column);
        return this;
    }

    /** Where {@link #exactlyOnce} keeps its number. By default it is the sink's topic with {@code .tailrace-progress} added. */
    public KafkaSinkBuilder progressTopic(String name) {
        progressTopic = requireNonNull(name);
        return this;
    }

    /**
     * Delivery: exactly once with checkpoints, to readers that use {@code read_committed}. Rows are written in transactions,
     * each with the number of its last row, which goes to a compacted topic that the sink makes if need be.
     *
     * @param job a name that no other job writing to this topic has, and that stays the same across restarts. A start fences
     *     off any earlier run of that name.
     */
    public SequencedSink exactlyOnce(String job) {
        if (job.isBlank()) {
            throw new IllegalArgumentException(
                    "An exactly-once Kafka sink needs its job's name. Give one that no other job has.");
        }
        if (topic.equals(progressTopic)) {
            throw new IllegalArgumentException(
                    "Topic '%s' cannot hold both rows and progress. Give progressTopic another.".formatted(topic));
        }
        return new TransactionalSink(
                clients, layout(), job, Objects.requireNonNullElse(progressTopic, topic + ".tailrace-progress"));
    }

    /** Delivery: at least once with checkpoints. Each row is sent at once, and a checkpoint waits for the brokers to have it. */
    public Sink atLeastOnce() {
        return new ImmediateSink(clients, layout());
    }

    private RecordLayout layout() {
        return new RecordLayout(
                topic,
                values,
                keys == null && mode == OutputMode.UPDATE ? new Keys(values, List.of()) : keys,
                timestamp,
                mode);
    }
}
