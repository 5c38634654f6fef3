package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Trades.SECOND;
import static dev.tailrace.operators.Trades.at;
import static dev.tailrace.operators.Trades.awaitUntil;
import static dev.tailrace.operators.Trades.row;
import static dev.tailrace.operators.Trades.trade;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.CheckpointMetrics;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.JobState;
import dev.tailrace.core.job.LatencyMetrics;
import dev.tailrace.core.job.OperatorMetrics;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.job.RingMetrics;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MetricsTest {
    private final Pipeline pipeline = Pipeline.named("desk");
    private final RowStream trades = pipeline.input("trades", Trades.SCHEMA, EventTime.of("ts"));

    @TempDir
    Path folder;

    @Test
    void countsStateAndTimersAsWindowsOpenAndClose() {
        bars();
        try (Job job = pipeline.start(
                JobOptions.builder().inline().clock(() -> 60 * SECOND).build())) {
            OperatorMetrics empty = job.metrics().operator("bars");
            assertThat(empty.watermarkLag()).isEmpty();
            IntStream.range(0, 5000).forEach(i -> job.publisher("trades").publish(trade(4, "S" + i, 1, 1)));

            OperatorMetrics open = job.metrics().operator("bars");
            assertThat(open.timers()).isEqualTo(5000);
            assertThat(open.stateEntries()).isEqualTo(5000);
            assertThat(open.stateBytes()).isBetween(5000 * 40L, 5000 * 400L);
            assertThat(open.watermarkLag()).contains(ofSeconds(56));

            job.finish();
            OperatorMetrics done = job.metrics().operator("bars");
            assertThat(done.timers()).isZero();
            assertThat(done.stateBytes()).isLessThanOrEqualTo(open.stateBytes() - 5000 * 40L);
            assertThat(done.watermarkLag()).isEmpty();
            assertThat(job.state()).isEqualTo(JobState.ENDED);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 500, 4_000, 9_000, 150_000})
    void estimatesKeysAsTheyComeAndGoHoweverManyEntriesEachHas(int keys) {
        Pipeline waiting = Pipeline.named("desk");
        waiting.input("trades", Trades.SCHEMA, EventTime.of("ts").delay(ofSeconds(100)))
                .groupBy("symbol")
                .window(Windows.tumbling(ofSeconds(1)))
                .aggregate(count().as("n"))
                .named("bars")
                .to(Sinks.forEach(row -> {}));
        int lasting = keys / 3;
        try (Job job = waiting.start(JobOptions.builder().inline().build())) {
            Publisher publisher = job.publisher("trades");
            for (int i = 0; i < keys; i++) {
                publisher.publish(trade(1, "SYMBOL-" + i, 1, 1));
                publisher.publish(trade(2, "SYMBOL-" + i, 1, 1));
                publisher.publish(trade(i < lasting ? 9 : 3, "SYMBOL-" + i, 1, 1));
            }
            assertThat(job.metrics().operator("bars").stateEntries()).isEqualTo(3L * keys);
            assertKeys(job, "bars", keys);

            publisher.watermark(5 * SECOND);
            assertKeys(job, "bars", lasting);
            job.finish();
            assertKeys(job, "bars", 0);
            assertKeys(job, "trades", 0);
        }
    }

    @Test
    void aKeyCountsOnceAcrossTablesStagesAndARestore() {
        trades.groupBy("symbol")
                .aggregate(Aggregates.countDistinct("qty").as("sizes"))
                .named("sizes")
                .to(Sinks.changelog((row, context) -> {}));
        JobOptions.Builder options = JobOptions.builder().checkpoints(new MemoryDisk().checkpoints(settings -> {}));
        try (Job job = pipeline.start(options.build())) {
            IntStream.range(0, 10_000).forEach(i -> job.publisher("trades").publish(trade(1, "S" + i % 2000, 1, i)));
        }
        try (Job job = pipeline.start(options.parallelism(3).build())) {
            assertThat(job.metrics().operator("sizes").stateEntries()).isGreaterThan(10_000);
            assertKeys(job, "sizes", 2000);
        }
    }

    /** Allows three standard errors, which for a few keys is none. */
    private static void assertKeys(Job job, String operator, long keys) {
        assertThat(job.metrics().operator(operator).estimatedKeys()).isCloseTo(keys, within(keys * 9 / 100));
    }

    @Test
    void aRingShowsItsFillAndAWaitThatIsStillGoingOn() {
        Gate gate = new Gate();
        trades.onNewThread().to(Sinks.forEach(row -> gate.pass()));
        try (Job job = pipeline.start(JobOptions.builder().ringSlots(4).build())) {
            try (gate) {
                awaitUntil(() -> job.publisher("trades").offer(row(1)) == Publisher.Offer.FULL
                        && !ring(job, 1).blocked().isZero());
                RingMetrics full = ring(job, 1);
                assertThat(List.of(full.from(), full.to(), full.usedSlots(), full.slots()))
                        .containsExactly("stage-1", "stage-2", 4, 4);
                awaitUntil(() -> ring(job, 1).blocked().compareTo(full.blocked()) > 0);
                assertThat(ring(job, 0).from()).isEqualTo("publisher trades/trades");
                assertThat(ring(job, 0).refusedOffers()).isPositive();
            }
            job.finish();
            assertThat(ring(job, 1).usedSlots()).isZero();
            assertThat(ring(job, 1).blocked())
                    .isPositive()
                    .isEqualTo(ring(job, 1).blocked());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3})
    void samplesOneRowInSoManyAndChangesNoResult(int parallelism) {
        MemorySink plain = Sinks.memory();
        MemorySink sampled = Sinks.memory();
        trades.groupBy("symbol")
                .window(Windows.tumbling(ofSeconds(10)))
                .aggregate(count())
                .output("out");
        List<Trades.Trade> rows = Trades.random(new Random(parallelism), 1000);
        for (MemorySink sink : List.of(plain, sampled)) {
            JobOptions.Builder options =
                    JobOptions.builder().ringSlots(1).sink("out", sink).sampleLatency(sink == plain ? 0 : 10);
            try (Job job =
                    pipeline.start((parallelism == 0 ? options.inline() : options.parallelism(parallelism)).build())) {
                rows.forEach(job.publisher("trades")::publish);
                job.finish();
                assertThat(job.metrics().latency().samples()).isEqualTo(sink == plain ? 0 : 100);
            }
        }
        assertThat(sampled.rows()).isNotEmpty().isEqualTo(plain.rows());
    }

    @Test
    void samplesOffersBatchesAndSources() {
        trades.union(pipeline.input("old", Trades.SCHEMA, EventTime.of("ts"))).to(Sinks.memory());
        Source old = Trades.source(List.of(at(1), at(2), at(3), at(4)), true);
        try (Job job = pipeline.start(
                JobOptions.builder().source("old", old).sampleLatency(2).build())) {
            Publisher publisher = job.publisher("trades");
            publisher.offer(row(1));
            publisher.offer(row(2));
            publisher.publish(publisher.newBatch().add(row(3)).add(row(4)).add(row(5)));
            job.finish();
            assertThat(job.metrics().latency().samples()).isEqualTo(2 + 1 + 1);
        }
    }

    @Test
    void aSampleLastsUntilTheSinkHasReturned() {
        Gate gate = new Gate();
        trades.onNewThread().to(Sinks.forEach(row -> gate.pass()));
        try (Job job = pipeline.start(JobOptions.builder().sampleLatency(1).build())) {
            long held;
            LatencyMetrics before;
            try (gate) {
                job.publisher("trades").publish(at(1));
                long start = System.nanoTime();
                gate.awaitArrival();
                before = job.metrics().latency();
                held = System.nanoTime() - start;
            }
            job.finish();
            LatencyMetrics after = job.metrics().latency();
            assertThat(before.samples()).isZero();
            assertThat(after.since(before).percentile(50).toNanos()).isGreaterThanOrEqualTo(held);
            assertThat(after.since(after).max()).isZero();
            assertThatThrownBy(() -> before.since(after)).hasMessageContaining("earlier reading");
        }
    }

    @Test
    void theLatencyLogOfTwoRunsIsReadByHdrHistogram() throws IOException {
        bars();
        Path file = folder.resolve("latency.hlog");
        for (int run = 0; run < 2; run++) {
            try (Job job = pipeline.start(JobOptions.builder()
                    .sampleLatency(1)
                    .latencyLog(file, Duration.ofMillis(1))
                    .build())) {
                IntStream.range(0, 500).forEach(i -> job.publisher("trades").publish(at(i)));
            }
        }
        long samples = 0;
        try (HistogramLogReader log = new HistogramLogReader(file.toFile())) {
            while (log.nextIntervalHistogram() instanceof Histogram interval) {
                samples += interval.getTotalCount();
            }
        }
        assertThat(samples).isEqualTo(1000);
        JobOptions nowhere = JobOptions.builder()
                .sampleLatency(1)
                .latencyLog(folder.resolve("no/log"), ofSeconds(1))
                .build();
        assertThatThrownBy(() -> pipeline.start(nowhere)).hasMessageContaining("Cannot open the latency log");
    }

    @Test
    void keepsTheLatestCheckpoints() {
        bars();
        try (Job job = pipeline.start(JobOptions.builder()
                .parallelism(2)
                .checkpoints(new MemoryDisk().checkpoints(settings -> {}))
                .build())) {
            long last = 0;
            for (int i = 0; i < 70; i++) {
                job.publisher("trades").publish(at(i));
                last = job.checkpoint();
            }
            List<CheckpointMetrics.Attempt> history =
                    job.metrics().checkpoints().history();
            assertThat(history)
                    .extracting(CheckpointMetrics.Attempt::id)
                    .isEqualTo(LongStream.rangeClosed(last - 63, last).boxed().toList());
            assertThat(history).allSatisfy(attempt -> {
                assertThat(attempt.bytes()).isPositive();
                assertThat(attempt.alignment()).isBetween(attempt.pause(), attempt.duration());
            });
        }
    }

    @Test
    void theFlightRecorderSeesCheckpointsRestoresAndBackPressure() throws IOException {
        Gate gate = new Gate();
        trades.onNewThread().to(Sinks.forEach(row -> gate.pass()));
        JobOptions options = JobOptions.builder()
                .ringSlots(4)
                .checkpoints(new MemoryDisk().checkpoints(settings -> {}))
                .build();
        Path file = folder.resolve("job.jfr");
        long restored;
        try (Recording recording = new Recording()) {
            recording.enable("dev.tailrace.BackPressure").withoutThreshold();
            recording.start();
            try (Job job = pipeline.start(options);
                    gate) {
                awaitUntil(() -> job.publisher("trades").offer(row(1)) == Publisher.Offer.FULL
                        && !ring(job, 1).blocked().isZero());
            }
            try (Job job = pipeline.start(options)) {
                restored = job.recovery().checkpoint().orElseThrow();
            }
            recording.dump(file);
        }
        Map<String, List<RecordedEvent>> events = RecordingFile.readAllEvents(file).stream()
                .collect(Collectors.groupingBy(event -> event.getEventType().getName()));
        assertThat(events.get("dev.tailrace.Checkpoint"))
                .extracting(event -> event.getLong("id"))
                .contains(restored);
        assertThat(events.get("dev.tailrace.Restore"))
                .extracting(event -> event.getLong("checkpoint"))
                .containsExactly(restored);
        assertThat(events.get("dev.tailrace.BackPressure"))
                .extracting(event -> event.getString("to"))
                .contains("stage-2");
    }

    @Test
    void drawsThePlanAndKeepsNamesAsText() {
        trades.groupBy("symbol").aggregate(count()).named("a\"]-->b<i>").output("out");
        assertThat(pipeline.explainAsMermaid(JobOptions.builder()
                        .parallelism(2)
                        .sink("out", Sinks.table())
                        .build()))
                .isEqualTo("""
                flowchart TD
                    subgraph stage1["Stage 1"]
                        n0(["trades<br>input"])
                    end
                    subgraph stage2["Stage 2, on 2 threads"]
                        n1["a#34;#93;#45;#45;#62;b#60;i#62;<br>aggregate<br>unbounded state"]
                    end
                    subgraph stage3["Stage 3"]
                        n2(["out<br>output<br>no guarantee across a restart#58; there are no checkpoints"])
                    end
                    n0 ==>|"append-only<br>ring of 8192 slots"| n1
                    n1 ==>|"updating<br>ring of 8192 slots"| n2
                """);
    }

    private void bars() {
        trades.groupBy("symbol")
                .window(Windows.tumbling(ofSeconds(10)))
                .aggregate(count())
                .named("bars")
                .to(Sinks.memory());
    }

    private static RingMetrics ring(Job job, int index) {
        return job.metrics().rings().get(index);
    }
}
