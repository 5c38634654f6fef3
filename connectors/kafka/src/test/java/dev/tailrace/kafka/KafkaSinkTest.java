package dev.tailrace.kafka;

import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.Binary;
import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.io.SequencedSink;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.kafka.clients.admin.TransactionState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Broker.Shared.class)
class KafkaSinkTest {
    private static final Schema POSITION =
            Schema.builder().string("symbol").timestamp("at").int64("qty").build();

    private final Broker broker;

    @TempDir
    Path state;

    KafkaSinkTest(Broker broker) {
        this.broker = broker;
    }

    @Test
    void anUpdatingStreamBecomesUpsertsAndTombstonesAndComesBack() throws Exception {
        broker.create("positions", 1);
        try (Job job = positions()
                .start(JobOptions.builder()
                        .sink(
                                "out",
                                broker.kafka()
                                        .sinkBuilder(Binary.format(), "positions")
                                        .upserts()
                                        .key(Kafka.raw())
                                        .timestampColumn("at")
                                        .atLeastOnce())
                        .build())) {
            job.publisher("in").publish(position("A", 1));
            job.publisher("in").publish(position("B", 2));
            job.publisher("in").publish(position("B", 3));
            job.publisher("in").delete(position("A", 1));
            job.finish();
        }
        assertThat(broker.read("positions"))
                .extracting(record -> record.key() + record.timestamp() + (record.value() == null ? " gone" : ""))
                .containsExactly("A1", "B2", "B3", "A1 gone");

        List<List<Row>> tables = new ArrayList<>();
        positions()
                .run(JobOptions.builder()
                        .source(
                                "in",
                                broker.kafka()
                                        .sourceBuilder(Binary.format(), "positions")
                                        .key(Kafka.raw(), "symbol")
                                        .untilLatest()
                                        .build())
                        .sink("out", Sinks.complete(ofDays(1), tables::add))
                        .build());
        assertThat(tables.get(tables.size() - 1))
                .containsExactly(position("B", 3).copy());
    }

    @Test
    void whatWouldBreakAGuaranteeIsRefused() throws Exception {
        Kafka kafka = broker.kafka();
        broker.create("refusing", 1);
        assertThatThrownBy(() -> kafka.property("acks", "0")).hasMessageContaining("'acks' cannot be set");
        assertThatThrownBy(() -> positions()
                        .start(JobOptions.builder()
                                .sink(
                                        "out",
                                        kafka.sinkBuilder(Binary.format(), "refusing")
                                                .upserts()
                                                .key(Binary.format(), "qty")
                                                .atLeastOnce())
                                .build()))
                .hasMessageContaining("would replace the wrong rows");
        assertThatThrownBy(
                        () -> start(kafka.sinkBuilder(Kafka.raw(), "misspelt").atLeastOnce()))
                .hasMessageContaining("has no topic 'misspelt'");
        broker.create("forgetful", 1);
        assertThatThrownBy(() -> start(kafka.sinkBuilder(Kafka.raw(), "refusing")
                        .progressTopic("forgetful")
                        .exactlyOnce("job")))
                .hasMessageContaining("cleanup.policy=delete");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRowThatKafkaRefusesFailsTheJob(boolean exactlyOnce) throws Exception {
        KafkaSinkBuilder sink = broker.kafka()
                .property("max.request.size", 500)
                .sinkBuilder(Kafka.raw(), broker.create("small-" + exactlyOnce, 1));
        assertThatThrownBy(() -> {
                    try (Job job = start(exactlyOnce ? sink.exactlyOnce("job") : sink.atLeastOnce())) {
                        Copying.publish(job, "x".repeat(1_000));
                        job.finish();
                    }
                })
                .hasStackTraceContaining("max.request.size");
    }

    /** The job stalls between its rows and their commit, until the broker has given the transaction up. */
    @Test
    void theRowsOfAnExpiredTransactionComeAgainFromTheJournal() throws Exception {
        broker.create("expiring", 1);
        SequencedSink real = broker.kafka()
                .property("transaction.timeout.ms", 500)
                .sinkBuilder(Kafka.raw(), "expiring")
                .exactlyOnce("job");
        SequencedSink stalling = new SequencedSink() {
            @Override
            public void open(SinkContext context) throws Exception {
                real.open(context);
            }

            @Override
            public ResultNumber last(SinkContext context) throws Exception {
                return real.last(context);
            }

            @Override
            public void write(Row row, SinkContext context) throws Exception {
                real.write(row, context);
                String id = "tailrace:job:out:expiring";
                Broker.await(() -> broker.admin
                                .describeTransactions(List.of(id))
                                .description(id)
                                .get()
                                .state()
                        == TransactionState.COMPLETE_ABORT);
                real.flush(context);
            }

            @Override
            public void close(SinkContext context) throws Exception {
                real.close(context);
            }
        };
        assertThatThrownBy(() -> publishAndClose(start(stalling), "a")).hasMessageContaining("timed out");
        assertThat(broker.values("expiring")).isEmpty();
        publishAndClose(
                start(broker.kafka().sinkBuilder(Kafka.raw(), "expiring").exactlyOnce("job")), "b");
        awaitValues("expiring", "a", "b");
    }

    @Test
    void jobsShareATopicButANameFencesItsEarlierHolder() throws Exception {
        KafkaSinkBuilder sink = broker.kafka().sinkBuilder(Kafka.raw(), broker.create("shared", 1));
        Job first = start(sink.exactlyOnce("first"));
        Copying.publish(first, "a");
        awaitValues("shared", "a");
        publishAndClose(
                Copying.pipeline()
                        .start(JobOptions.builder()
                                .sink("out", sink.exactlyOnce("second"))
                                .build()),
                "b");
        Copying.publish(first, "c");
        awaitValues("shared", "a", "b", "c");

        assertThatThrownBy(() -> Copying.pipeline()
                        .start(Copying.checkpointed(state.resolve("impostor"))
                                .sink("out", sink.exactlyOnce("first"))
                                .build()))
                .hasMessageContaining("no checkpoint here knows of");
        assertThatThrownBy(() -> publishAndClose(first, "d"))
                .hasMessageContaining("fenced off 'tailrace:first:out:shared'");

        // The number must be found however far back it lies.
        broker.send(
                "shared.tailrace-progress",
                0,
                1,
                "another sink",
                Collections.nCopies(1_000, "epoch 1 sequence 9 origin 0123456789abcdef")
                        .toArray(String[]::new));
        publishAndClose(start(sink.exactlyOnce("first")), "e");
        awaitValues("shared", "a", "b", "c", "d", "e");
    }

    @Test
    void anotherJobsNumberIsNotTakenForItsOwn() throws Exception {
        KafkaSinkBuilder sink = broker.kafka().sinkBuilder(Kafka.raw(), broker.create("namesakes", 1));
        start(sink.exactlyOnce("job")).close();
        publishAndClose(
                Copying.pipeline()
                        .start(Copying.checkpointed(state.resolve("namesake"))
                                .sink("out", sink.exactlyOnce("job"))
                                .build()),
                "a");

        assertThatThrownBy(() -> start(sink.exactlyOnce("job"))).hasMessageContaining("another job wrote");
    }

    private Job start(Sink sink) {
        return Copying.pipeline()
                .start(Copying.checkpointed(state.resolve("job"))
                        .sink("out", sink)
                        .build());
    }

    private static void publishAndClose(Job job, String line) {
        try (job) {
            Copying.publish(job, line);
        }
    }

    private void awaitValues(String topic, String... values) throws Exception {
        Broker.await(() -> broker.values(topic).contains(values[values.length - 1]));
        assertThat(broker.values(topic)).containsExactly(values);
    }

    private static Pipeline positions() {
        Pipeline pipeline = Pipeline.named("positions");
        pipeline.input("in", POSITION).upsertBy("symbol").retainForever().output("out");
        return pipeline;
    }

    private static RowBuilder position(String symbol, long qty) {
        return POSITION.newRow()
                .setObject("symbol", symbol)
                .setObject("at", Instant.ofEpochMilli(qty))
                .setObject("qty", qty);
    }
}
