package dev.tailrace.kafka;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.BadRecord;
import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.kafka.RecordColumns.Part;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.jspecify.annotations.Nullable;

/**
 * Reads Kafka topics.
 *
 * <p>Delivery: exactly once with checkpoints, which hold its offsets. It joins no consumer group, and reads only committed
 * transactions. Each partition is a split, so it has its own watermark and idleness. A record that cannot be read is a
 * {@link BadRecord}.
 *
 * <p>Threading: an instance serves one job.
 */
public final class KafkaSource implements Source {
    private final Clients clients;
    private final Format values;
    private final List<String> topics;
    private final PartitionChoice choice;
    private final Map<Part, String> columns;
    private final @Nullable Keys keys;
    private final OffsetSpec start;
    private final boolean bounded;
    private final boolean skipsLost;
    private @Nullable Fetcher fetcher;
    private @Nullable Reading reading;

    private KafkaSource(Builder builder) {
        clients = builder.clients;
        values = builder.values;
        topics = builder.topics;
        choice = builder.choice;
        columns = new EnumMap<>(builder.columns);
        keys = builder.keys;
        start = builder.start;
        bounded = builder.bounded;
        skipsLost = builder.skipsLost;
    }

    @Override
    public boolean bounded() {
        return bounded;
    }

    @Override
    public boolean blocking() {
        return true;
    }

    @Override
    public void open(SourceContext context) throws InterruptedException {
        RecordReader records = new RecordReader(context.schema(), values, keys, columns);
        Position position = new Position(context, choice);
        Fetcher opened = new Fetcher(clients, topics, choice, skipsLost);
        fetcher = opened;
        opened.open(context, position, start, bounded);
        reading = bounded ? new BoundedReading(opened, records, position) : new LiveReading(opened, records, position);
    }

    @Override
    public Progress poll(SourceContext context) throws InterruptedException {
        return requireNonNull(reading).poll(context);
    }

    @Override
    public void close() {
        if (fetcher != null) {
            fetcher.close();
        }
    }

    @Override
    public String toString() {
        return "%s of %s".formatted(topics, clients);
    }

    /** Collects options. One thread at a time. */
    public static final class Builder {
        private final Clients clients;
        private final Format values;
        private final List<String> topics;
        private final Map<Part, String> columns = new EnumMap<>(Part.class);
        private @Nullable Keys keys;
        private PartitionChoice choice = PartitionChoice.ALL;
        private OffsetSpec start = OffsetSpec.earliest();
        private boolean bounded;
        private boolean skipsLost;

        Builder(Clients clients, Format values, List<String> topics) {
            if (topics.isEmpty() || Set.copyOf(topics).size() != topics.size()) {
                throw new IllegalArgumentException(
                        "A Kafka source cannot read %s. Name one or more topics, each once.".formatted(topics));
            }
            this.clients = clients;
            this.values = requireNonNull(values);
            this.topics = topics.stream().sorted().toList();
        }

        /**
         * Reads only the partitions with these numbers, of each topic. By default it reads all, and those that are added later.
         * A job refuses to start if a topic lacks one, or if its checkpoint is of another choice.
         */
        public Builder partitions(int... numbers) {
            choice = PartitionChoice.of(numbers);
            return this;
        }

        /** Makes a job's first run start at the oldest record. This is the default. */
        public Builder fromEarliest() {
            start = OffsetSpec.earliest();
            return this;
        }

        /** Makes a job's first run start after the newest record. */
        public Builder fromLatest() {
            start = OffsetSpec.latest();
            return this;
        }

        /** Makes a job's first run start each partition at its first record stamped at or after this millisecond, or else at its end. */
        public Builder from(Instant time) {
            // Negative timestamps have other meanings in Kafka's protocol.
            start = OffsetSpec.forTimestamp(Math.max(0, time.toEpochMilli()));
            return this;
        }

        /**
         * Ends at the offsets that were the last when the job first started. Partitions are then merged by the records'
         * timestamps, so that every run gives the same order.
         */
        public Builder untilLatest() {
            bounded = true;
            return this;
        }

        /** Goes on from the oldest record, with a warning, if retention has removed unread ones. By default the job fails. */
        public Builder skipLostRecords() {
            skipsLost = true;
            return this;
        }

        /** Fills this timestamp column, of precision 3 or more, with the record's timestamp and not from its value. */
        public Builder timestampColumn(String column) {
            return fill(Part.TIMESTAMP, column);
        }

        /** Fills this string column with the record's topic. */
        public Builder topicColumn(String column) {
            return fill(Part.TOPIC, column);
        }

        /** Fills this int32 column with the record's partition. */
        public Builder partitionColumn(String column) {
            return fill(Part.PARTITION, column);
        }

        /** Fills this int64 column with the record's offset. */
        public Builder offsetColumn(String column) {
            return fill(Part.OFFSET, column);
        }

        /** Fills this string or bytes column with the record's key. On an input with {@code upsertBy} it, a tombstone is a delete. */
        public Builder keyColumn(String column) {
            return fill(Part.KEY, column);
        }

        /** Says that keys repeat these columns of the value. On an input with {@code upsertBy} them, a tombstone is a delete. */
        public Builder key(Format format, String... keyColumns) {
            if (keyColumns.length == 0) {
                throw new IllegalArgumentException("The key has no columns. Name those that it holds.");
            }
            keys = new Keys(format, List.of(keyColumns));
            return this;
        }

        /** Nothing is connected until a job starts. */
        public KafkaSource build() {
            return new KafkaSource(this);
        }

        private Builder fill(Part part, String column) {
            if (columns.containsValue(column)) {
                throw new IllegalArgumentException(
                        "Column '%s' is already filled from the record. Use another.".formatted(column));
            }
            columns.put(part, column);
            return this;
        }
    }
}
