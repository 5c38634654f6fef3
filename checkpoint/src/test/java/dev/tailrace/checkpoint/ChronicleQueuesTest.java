package dev.tailrace.checkpoint;

import static dev.tailrace.operators.Aggregates.count;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.Sink;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChronicleQueuesTest {
    @TempDir
    Path folder;

    @Test
    void aChainedJobWaitsForTheLogFollowsItAcrossRestartsOfBothAndEndsWithIt() throws IOException {
        try (Job second = startSecond()) {
            try (Job first = startFirst()) {
                Trades.publish(first, 0, 3_000);
            }
            while (Trades.recorded(folder.resolve("second"), Trades.SCHEMA).size() < 1_000) {
                assertThat(second.isDone()).isFalse();
            }
        }
        try (Job first = startFirst();
                Job second = startSecond()) {
            Trades.publish(first, 3_000, 6_000);
            first.finish();
            second.await();
        }

        assertThat(OutputLog.segments(ChronicleStorage.forReading(out()))).hasSizeGreaterThan(1);
        assertThat(Trades.recorded(folder.resolve("second"), Trades.SCHEMA)).isEqualTo(Trades.texts(0, 6_000));
    }

    @Test
    void aReaderRefusesALogThatWasStartedAfreshAndAcceptsOneThatWasTrimmed() throws IOException {
        writePlainly(0, 5);
        try (Job second = startSecond()) {
            while (second.metrics().operators().get(0).rowsIn() < 5) {
                assertThat(second.isDone()).isFalse();
            }
        }
        writePlainly(5, 7);
        Directories.delete(segment(1).getParent());
        try (Job second = startSecond()) {
            while (second.metrics().operators().get(0).rowsIn() < 2) {
                assertThat(second.isDone()).isFalse();
            }
        }
        assertThat(Trades.recorded(folder.resolve("second"), Trades.SCHEMA)).isEqualTo(Trades.texts(0, 7));

        Directories.delete(segment(2).getParent());
        writePlainly(100, 105);
        writePlainly(105, 110);
        assertThatThrownBy(() -> startSecond().await()).hasMessageContaining("is not the log that was read");
    }

    @Test
    void nullsAndRowsLargerThanAnExcerptComeBackWhole() {
        Schema schema = Schema.builder()
                .string("text")
                .nullable()
                .decimal("wide", 30, 2)
                .nullable()
                .build();
        List<RowBuilder> rows = List.of(
                schema.newRow().setObject("text", "x".repeat(200_000)).setObject("wide", null),
                schema.newRow().setObject("text", null).setObject("wide", new BigDecimal("1e25")));
        List<Row> expected = rows.stream().map(Row::copy).toList();
        Pipeline pipeline = Pipeline.named("large");
        pipeline.input("in", schema).output("out");
        try (Job job = pipeline.start(JobOptions.builder()
                .maxRowBytes(1 << 18)
                .sink("out", ChronicleQueues.sink(out()))
                .build())) {
            rows.forEach(job.publisher("in")::publish);
            job.finish();
        }

        List<Row> read = new ArrayList<>();
        pipeline.run(JobOptions.builder()
                .maxRowBytes(1 << 18)
                .source("in", ChronicleQueues.source(out()))
                .sink("out", Sinks.forEach(row -> read.add(row.copy())))
                .build());
        assertThat(read).isEqualTo(expected);
    }

    @Test
    void theSinkRefusesDamageInTheMiddleAndGoesOnAfterATornLastResult() throws IOException {
        writePlainly(0, 100);
        Damage.flip(segment(1), Damage.find(segment(1), "A-LONG-SYMBOL-31"));
        assertThatThrownBy(() -> writePlainly(0, 1)).hasMessageContaining("is damaged after result 98");

        Path other = folder.resolve("other");
        try (Job job = start(Trades.copying(), ChronicleQueues.sink(other))) {
            Trades.publish(job, 0, 2);
        }
        Path file = other.resolve("output-0000000001/19700101F.cq4");
        Damage.flip(file, Damage.find(file, "A-LONG-SYMBOL-31"));
        try (Job job = start(Trades.copying(), ChronicleQueues.sink(other))) {
            Trades.publish(job, 1, 3);
        }
        assertThat(Trades.recorded(other, Trades.SCHEMA)).isEqualTo(Trades.texts(0, 3));
    }

    @Test
    void theSourceReportsDamageAndAMissingSegment() throws IOException {
        for (int run = 0; run < 3; run++) {
            writePlainly(0, 2);
        }
        Damage.flip(segment(2), Damage.find(segment(2), "A-LONG-SYMBOL-31"));
        assertThatThrownBy(() -> read(Trades.copying())).hasMessageContaining("is damaged after result 1 of epoch 2");

        Directories.delete(segment(2).getParent());
        assertThatThrownBy(() -> read(Trades.copying())).hasMessageContaining("output-0000000002 cannot be opened");
    }

    @Test
    void anotherSchemaIsRefusedByTheSinkAndTheSource() {
        writePlainly(0, 1);
        Pipeline other = Pipeline.named("other");
        other.input("trades", Schema.builder().int64("id").build()).output("out");

        assertThatThrownBy(() -> start(other, ChronicleQueues.sink(out())))
                .hasMessageContaining("holds rows of " + Trades.SCHEMA);
        assertThatThrownBy(() -> read(other)).hasMessageContaining("holds rows of " + Trades.SCHEMA);
    }

    @Test
    void anUpdatingStreamIsRecordedWithItsKindsAndRefusedByTheSource() throws IOException {
        Pipeline counts = Pipeline.named("counts");
        RowStream stream =
                counts.input("trades", Trades.SCHEMA).groupBy("symbol").aggregate(count().as("n"));
        stream.output("out");
        try (Job job = start(counts, ChronicleQueues.sink(out()))) {
            Trades.publish(job, 0, 1);
            Trades.publish(job, 0, 1);
        }
        assertThat(Trades.recorded(out(), stream.schema()))
                .containsExactly("{symbol=S0, n=1}", "UPDATE_BEFORE {symbol=S0, n=1}", "UPDATE_AFTER {symbol=S0, n=2}");

        Pipeline reading = Pipeline.named("reading");
        reading.input("trades", stream.schema()).output("out");
        assertThatThrownBy(() -> read(reading)).hasMessageContaining("holds an updating stream");
    }

    @Test
    void aLogTakesOneWriterAndNoneAfterItsEnd() {
        try (Job job = start(Trades.copying(), ChronicleQueues.sink(out()))) {
            assertThatThrownBy(() -> writePlainly(0, 1)).hasMessageContaining("in use by another job in this JVM");
            job.finish();
        }
        assertThatThrownBy(() -> writePlainly(0, 1)).hasMessageContaining("a job that finished");
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("tailrace-output"));
    }

    @Test
    void theVerifierAcceptsTheSamePipelineFromTheStartAndFromACheckpoint() {
        long checkpoint = record(Trades.bars());

        assertThatCode(() -> verify(Trades.bars(), journal())).doesNotThrowAnyException();
        assertThatCode(() -> verify(Trades.bars(), journal().fromCheckpoint(checkpoint)))
                .doesNotThrowAnyException();
    }

    @Test
    void theVerifierFindsAFunctionThatIsNotDeterministic() {
        AtomicLong calls = new AtomicLong();
        Pipeline pipeline = Pipeline.named("hidden-state");
        pipeline.input("trades", Trades.SCHEMA)
                .map(
                        Trades.SCHEMA,
                        (in, out) -> Trades.trade(out, in.get(Trades.QTY) == 41 ? calls.incrementAndGet() : 0))
                .output("out");
        record(pipeline);

        assertThatThrownBy(() -> verify(pipeline, journal()))
                .hasMessageContainingAll("Result 42 of epoch 1 differs", "qty=1}", "qty=2}");
    }

    @Test
    void theVerifierFindsMoreAndFewerResults() {
        AtomicLong limit = new AtomicLong(100);
        Pipeline pipeline = Pipeline.named("limited");
        pipeline.input("trades", Trades.SCHEMA)
                .filter(row -> row.get(Trades.QTY) < limit.get())
                .output("out");
        record(pipeline);

        limit.set(101);
        assertThatThrownBy(() -> verify(pipeline, journal())).hasMessageContainingAll("more results", "result 101");
        limit.set(99);
        assertThatThrownBy(() -> verify(pipeline, journal())).hasMessageContainingAll("fewer results", "result 100");
    }

    @Test
    void aDurablePublishAndTheSourceAllocateNothingPerRow() {
        int rows = 100_000;
        try (Job job = Trades.copying()
                .start(JobOptions.builder()
                        .inline()
                        .checkpoints(Checkpoints.in(folder.resolve("state")).onDemandOnly())
                        .sink("out", ChronicleQueues.sink(out()))
                        .build())) {
            Trades.publish(job, 0, rows);
            long before = allocated();
            Trades.publish(job, rows, 2L * rows);
            assertThat(allocated() - before).isLessThan(rows / 10);
            job.finish();
        }

        long[] marks = new long[2];
        Trades.copying()
                .run(JobOptions.builder()
                        .inline()
                        .source("trades", ChronicleQueues.source(out()))
                        .sink("out", (row, context) -> {
                            if (context.sequence() % rows == 0) {
                                marks[(int) (context.sequence() / rows) - 1] = allocated();
                            }
                        })
                        .build());
        assertThat(marks[1] - marks[0]).isBetween(0L, rows / 10L);
    }

    private static long allocated() {
        return ((com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
    }

    /** Returns a checkpoint from the middle of the run. */
    private long record(Pipeline pipeline) {
        try (Job job = pipeline.start(JobOptions.builder()
                .checkpoints(
                        Checkpoints.in(folder.resolve("state")).onDemandOnly().keepJournal(ofHours(1)))
                .sink("out", ChronicleQueues.sink(out()))
                .build())) {
            Trades.publish(job, 0, 1_200);
            long checkpoint = job.checkpoint();
            Trades.publish(job, 1_200, 2_400);
            return checkpoint;
        }
    }

    private void verify(Pipeline pipeline, Journal journal) {
        pipeline.run(JobOptions.builder()
                .replay(journal)
                .sink("out", ChronicleQueues.verifier(out()))
                .build());
    }

    private Job startFirst() {
        return Trades.copying()
                .start(JobOptions.builder()
                        .checkpoints(Checkpoints.in(folder.resolve("first-state")))
                        .sink("out", new QueueSink(out(), Thread::new, 16 << 10))
                        .build());
    }

    private Job startSecond() {
        return Trades.copying()
                .start(JobOptions.builder()
                        .checkpoints(Checkpoints.in(folder.resolve("second-state")))
                        .source("trades", ChronicleQueues.source(out()))
                        .sink("out", ChronicleQueues.sink(folder.resolve("second")))
                        .build());
    }

    private void writePlainly(long from, long to) {
        try (Job job = start(Trades.copying(), ChronicleQueues.sink(out()))) {
            Trades.publish(job, from, to);
        }
    }

    private void read(Pipeline pipeline) {
        pipeline.run(JobOptions.builder()
                .source("trades", ChronicleQueues.source(out()))
                .sink("out", (row, context) -> {})
                .build());
    }

    private static Job start(Pipeline pipeline, Sink sink) {
        return pipeline.start(JobOptions.builder().sink("out", sink).build());
    }

    private Journal journal() {
        return Journal.in(folder.resolve("state"));
    }

    private Path out() {
        return folder.resolve("out");
    }

    private Path segment(long number) {
        return new QueueFiles(out().resolve(OutputLog.name(number))).data();
    }
}
