package dev.tailrace.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.TableOptions;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.MemorySink;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Broker.Shared.class)
class KafkaConnectorTest {
    private static final Schema POSITION =
            Schema.builder().string("symbol").int64("qty").build();

    private final Broker broker;

    KafkaConnectorTest(Broker broker) {
        this.broker = broker;
    }

    @Test
    void rowsAreWrittenWithKeysAndReadBack() throws Exception {
        TableOptions table = table(
                        "kafka", "options-plain", Map.of("key.fields", "symbol", "properties.group.id", "unused"))
                .build();
        Pipeline copy = Pipeline.named("copy");
        copy.input("in", POSITION).output("out");
        try (Job job = copy.start(
                JobOptions.builder().sink("out", table.connector().sink(table)).build())) {
            job.publisher("in").publish(position("A", 1));
            job.finish();
        }
        assertThat(broker.read("options-plain"))
                .extracting(record -> record.key() + record.value())
                .containsExactly("A{\"symbol\":\"A\",\"qty\":1}");
        assertThat(read(copy, table)).containsExactly(position("A", 1).copy());
    }

    @Test
    void upsertsAndDeletesComeBackAsTheSameChanges() throws Exception {
        TableOptions table = table("upsert-kafka", "options-upsert", Map.of())
                .key(List.of("symbol"))
                .updating(true)
                .build();
        Pipeline copy = Pipeline.named("copy");
        copy.input("in", POSITION).upsertBy("symbol").retainForever().output("out");
        try (Job job = copy.start(
                JobOptions.builder().sink("out", table.connector().sink(table)).build())) {
            job.publisher("in").publish(position("A", 1));
            job.publisher("in").publish(position("A", 2));
            job.publisher("in").delete(position("A", 2));
            job.finish();
        }
        assertThat(read(copy, table))
                .extracting(row -> row.kind() + " " + row.getObject("qty"))
                .containsExactly("INSERT 1", "UPDATE_BEFORE 1", "UPDATE_AFTER 2", "DELETE 2");
    }

    @Test
    void upsertsNeedAKey() throws Exception {
        TableOptions table = table("upsert-kafka", "options-keyless", Map.of()).build();
        assertThatThrownBy(() -> table.connector().sink(table)).hasMessageContaining("needs a PRIMARY KEY");
    }

    @Test
    void partitionsCanBeChosen() throws Exception {
        TableOptions table = table("kafka", "options-chosen", 3, Map.of("scan.partitions", "2; 0"))
                .build();
        for (int partition = 0; partition < 3; partition++) {
            broker.send("options-chosen", partition, 1, null, "{\"symbol\":\"A\",\"qty\":" + partition + "}");
        }
        Pipeline copy = Pipeline.named("copy");
        copy.input("in", POSITION).output("out");
        assertThat(read(copy, table)).extracting(row -> row.getObject("qty")).containsExactly(0L, 2L);

        TableOptions wrong = table("kafka", "options-range", Map.of("scan.partitions", "0-3"))
                .build();
        assertThatThrownBy(() -> wrong.connector().source(wrong))
                .hasMessageContainingAll("scan.partitions", "with ; between them");
    }

    private TableOptions.Builder table(String connector, String topic, Map<String, String> more) throws Exception {
        return table(connector, topic, 1, more);
    }

    private TableOptions.Builder table(String connector, String topic, int partitions, Map<String, String> more)
            throws Exception {
        Map<String, String> options = new HashMap<>(more);
        options.putAll(Map.of(
                "connector",
                connector,
                "topic",
                broker.create(topic, partitions),
                "properties.bootstrap.servers",
                broker.address,
                "key.format",
                "raw",
                "value.format",
                "json",
                "scan.bounded.mode",
                "latest-offset"));
        return TableOptions.builder("t", options).schema(POSITION);
    }

    private static List<Row> read(Pipeline copy, TableOptions table) {
        MemorySink rows = Sinks.memory();
        copy.run(JobOptions.builder()
                .source("in", table.connector().source(table))
                .sink("out", rows)
                .build());
        return rows.rows();
    }

    private static RowBuilder position(String symbol, long qty) {
        return POSITION.newRow().setObject("symbol", symbol).setObject("qty", qty);
    }
}
