package dev.tailrace.kafka.internal;

import dev.tailrace.core.io.Connector;
import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.TableOptions;
import dev.tailrace.kafka.Kafka;
import dev.tailrace.kafka.KafkaSinkBuilder;
import dev.tailrace.kafka.KafkaSource;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Serves SQL's {@code 'kafka'} and {@code 'upsert-kafka'}. */
public final class KafkaConnector implements Connector {
    private static final String SERVERS = "bootstrap.servers";
    private static final String PROPERTIES = "properties.";

    public KafkaConnector() {}

    @Override
    public boolean serves(TableOptions table) {
        return table.is("connector", "kafka") || table.is("connector", "upsert-kafka");
    }

    @Override
    public String describe() {
        return "'kafka' or 'upsert-kafka'";
    }

    @Override
    public Source source(TableOptions table) {
        KafkaSource.Builder source = cluster(table)
                .sourceBuilder(values(table), table.require("topic").split(";", -1));
        if (isUpsert(table)) {
            source.key(format(table, "key.format"), table.key().toArray(String[]::new));
        } else {
            // The values hold every column, so these matter only for writing.
            keyFields(table).ifPresent(fields -> format(table, "key.format"));
        }
        table.read(
                "scan.partitions",
                "partition numbers from 0, each once, with ; between them",
                numbers -> source.partitions(Stream.of(numbers.split(";", -1))
                        .mapToInt(number -> Integer.parseInt(number.strip()))
                        .toArray()));
        switch (table.choice("scan.startup.mode", "earliest-offset", "latest-offset", "timestamp")) {
            case "latest-offset" -> source.fromLatest();
            case "timestamp" ->
                table.require(
                        "scan.startup.timestamp-millis",
                        "milliseconds since 1970",
                        millis -> source.from(Instant.ofEpochMilli(Long.parseLong(millis))));
            default -> source.fromEarliest();
        }
        if (table.choice("scan.bounded.mode", "unbounded", "latest-offset").equals("latest-offset")) {
            source.untilLatest();
        }
        if (table.flag("scan.skip-lost-records")) {
            source.skipLostRecords();
        }
        table.get("timestamp-column").ifPresent(source::timestampColumn);
        table.get("scan.topic-column").ifPresent(source::topicColumn);
        table.get("scan.partition-column").ifPresent(source::partitionColumn);
        table.get("scan.offset-column").ifPresent(source::offsetColumn);
        table.get("scan.key-column").ifPresent(source::keyColumn);
        return source.build();
    }

    @Override
    public Sink sink(TableOptions table) {
        KafkaSinkBuilder sink = cluster(table).sinkBuilder(values(table), table.require("topic"));
        if (isUpsert(table)) {
            sink.key(format(table, "key.format"), table.key().toArray(String[]::new));
            if (table.updating()) {
                sink.upserts();
            }
        } else {
            keyFields(table).ifPresent(fields -> sink.key(format(table, "key.format"), fields));
        }
        table.get("timestamp-column").ifPresent(sink::timestampColumn);
        if (table.choice("sink.delivery-guarantee", "at-least-once", "exactly-once")
                .equals("at-least-once")) {
            return sink.atLeastOnce();
        }
        table.get("sink.progress-topic").ifPresent(sink::progressTopic);
        return sink.exactlyOnce(table.require("sink.transactional-id-prefix"));
    }

    private static boolean isUpsert(TableOptions table) {
        boolean upsert = table.is("connector", "upsert-kafka");
        if (upsert == table.key().isEmpty()) {
            throw new IllegalArgumentException(
                    upsert
                            ? "'upsert-kafka' needs a PRIMARY KEY. Declare one."
                            : "'kafka' takes no PRIMARY KEY. Use 'upsert-kafka'.");
        }
        return upsert;
    }

    private static Optional<String[]> keyFields(TableOptions table) {
        return table.get("key.fields").map(fields -> fields.split(";", -1));
    }

    private static Kafka cluster(TableOptions table) {
        Map<String, String> properties = table.withPrefix(PROPERTIES);
        properties.remove(SERVERS);
        // Flink's scripts all have one. Offsets are kept in checkpoints, so it has nothing to do.
        properties.remove("group.id");
        return table.require(PROPERTIES + SERVERS, "host:port pairs with commas between them", Kafka::at)
                .properties(properties);
    }

    private static Format values(TableOptions table) {
        table.choice("value.fields-include", "all");
        return format(table, table.get("value.format").isPresent() ? "value.format" : "format");
    }

    private static Format format(TableOptions table, String option) {
        return table.is(option, "raw") ? Kafka.raw() : table.format(option);
    }
}
