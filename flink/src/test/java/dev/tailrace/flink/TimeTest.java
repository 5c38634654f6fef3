package dev.tailrace.flink;

import static dev.tailrace.operators.Aggregates.sum;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.GroupedStream;
import dev.tailrace.operators.MemorySink;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.Windows;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.LongStream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(30)
class TimeTest {
    @RegisterExtension
    static final Cluster CLUSTER = new Cluster();

    private final StreamExecutionEnvironment environment = Cluster.environment(3);

    @Test
    void flinksWatermarkClosesAWindowAtItsLastMillisecondAndNoSooner() throws Exception {
        Feed<Trade> trades = Trade.feed(1);
        Queue<Row> out = volumes(
                trades,
                FlinkPipeline.of(() -> Trade.volumes(EventTime.of("ts"))).useFlinkWatermarks("trades"));
        // By the input's own delay, the first row would make the others late.
        trades.give(0, Trade.at(5000, "A", 100)).give(0, Trade.at(0, "A", 1));
        trades.watermark(0, 998).give(0, Trade.at(999, "A", 2));
        trades.watermark(0, 999).give(0, Trade.at(999, "A", 4));
        JobID job = CLUSTER.submit(environment);
        CLUSTER.awaitUntil(job, () -> !out.isEmpty());
        assertThat(Tables.after(out)).containsExactly(List.of("A", 3L));
        trades.end();
        CLUSTER.await(job);
        assertThat(Tables.after(out)).containsExactly(List.of("A", 3L), List.of("A", 100L));
    }

    @Test
    void anOutputsWatermarkStopsShortOfAMillisecondThatCanStillHaveRows() throws Exception {
        Feed<Trade> trades = Trade.feed(1);
        Queue<String> seen = watch(FlinkPipeline.of(() -> copy(EventTime.of("ts")))
                .input("trades", trades.in(environment), Trade.class)
                .addTo(environment)
                .output("out", Trade.class));
        JobID job = CLUSTER.submit(environment);
        long[][] nanosAndWatermark = {{-1, -2}, {999_999_999, 998}, {1_000_000_000, 999}};
        for (long[] step : nanosAndWatermark) {
            trades.give(0, new Trade(Instant.EPOCH.plusNanos(step[0]), 0, "A", 1));
            CLUSTER.awaitUntil(job, () -> seen.contains("watermark " + step[1]));
        }
        trades.end();
        CLUSTER.await(job);
        assertThat(seen)
                .containsExactly(
                        "row -1",
                        "watermark -2",
                        "row 999",
                        "watermark 998",
                        "row 1000",
                        "watermark 999",
                        "watermark " + Long.MAX_VALUE);
    }

    @Test
    void aWindowsResultGoesAheadOfTheWatermarkThatClosedIt() throws Exception {
        environment.setParallelism(1);
        Feed<Trade> trades = Trade.feed(1).give(0, Trade.at(0, "A", 1)).give(0, Trade.at(1000, "A", 1));
        Queue<String> seen = watch(FlinkPipeline.of(() -> Trade.volumes(EventTime.of("ts")))
                .input("trades", trades.in(environment), Trade.class)
                .addTo(environment)
                .output("volumes", Types.STRING, Row::toString));
        JobID job = CLUSTER.submit(environment);
        CLUSTER.awaitUntil(job, () -> seen.contains("watermark 999"));
        trades.end();
        CLUSTER.await(job);
        assertThat(seen).endsWith("row 999", "watermark 999", "row 1999", "watermark " + Long.MAX_VALUE);
    }

    @Test
    void aSubtaskThatFlinkCallsIdleHoldsNothingBackUntilItWakes() throws Exception {
        environment.enableCheckpointing(60_000);
        Feed<Trade> trades = Trade.feed(2).idle(1).give(0, Trade.at(0, "A", 1)).give(0, Trade.at(1000, "A", 2));
        Queue<Row> out = volumes(trades, FlinkPipeline.of(() -> Trade.volumes(EventTime.of("ts"))));
        JobID job = CLUSTER.submit(environment);
        CLUSTER.awaitUntil(job, () -> !out.isEmpty());
        trades.give(1, Trade.at(1500, "A", 4)).give(1, Trade.at(2000, "A", 8));
        CLUSTER.awaitUntil(job, trades::hasObeyed);
        CLUSTER.flink.triggerCheckpoint(job).get(); // Its barrier follows those rows.
        trades.idle(0);
        CLUSTER.awaitUntil(job, () -> out.size() == 2);
        trades.end();
        CLUSTER.await(job);
        assertThat(Tables.after(out)).containsExactly(List.of("A", 1L), List.of("A", 6L), List.of("A", 8L));
    }

    @Test
    void aQuietSubtaskGoesIdleByTheInputsOwnTimeout() throws Exception {
        Feed<Trade> trades = Trade.feed(2).give(0, Trade.at(0, "A", 1)).give(0, Trade.at(1000, "A", 2));
        Queue<Row> out = volumes(
                trades, FlinkPipeline.of(() -> Trade.volumes(EventTime.of("ts").idleAfter(ofMillis(20)))));
        JobID job = CLUSTER.submit(environment);
        CLUSTER.awaitUntil(job, () -> !out.isEmpty());
        trades.end();
        CLUSTER.await(job);
        assertThat(Tables.after(out)).containsExactly(List.of("A", 1L), List.of("A", 2L));
    }

    @Test
    void anOutputWithNoEventTimeHoldsNothingBackOnceItHasEnded() throws Exception {
        Feed<Trade> live = Trade.feed(1).watermark(0, 7);
        DataStream<Trade> all = live.in(environment);
        // Several, since each ends in a race with its first timer.
        for (int i = 0; i < 8; i++) {
            String name = "untimed " + i;
            all = all.union(FlinkPipeline.of(() -> {
                        Pipeline pipeline = Pipeline.named(name);
                        pipeline.input("trades", Trade.SCHEMA).output("out");
                        return pipeline;
                    })
                    .input("trades", environment.fromData(Trade.at(0, "A", 1)), Trade.class)
                    .addTo(environment)
                    .output("out", Trade.class));
        }
        Queue<String> seen = watch(all);
        JobID job = CLUSTER.submit(environment);
        CLUSTER.awaitUntil(job, () -> seen.contains("watermark 7"));
        live.end();
        CLUSTER.await(job);
        assertThat(seen).filteredOn(each -> each.startsWith("row")).hasSize(8).containsOnly("row with no time");
    }

    @Test
    void lateRowsAreThoseOfOneProcess() throws Exception {
        Random random = new Random(1);
        List<Trade> trades = LongStream.range(0, 5000)
                .mapToObj(id -> new Trade(
                        Instant.EPOCH.plusNanos(id * 100_000 - random.nextInt(30_000_000)),
                        id,
                        "S" + random.nextInt(20),
                        id))
                .toList();
        FlinkOutputs outputs = FlinkPipeline.of(TimeTest::withLateRows)
                .input("trades", environment.fromData(trades), Trade.class)
                .addTo(environment);
        Map<String, Queue<Row>> onFlink = new HashMap<>();
        Map<String, MemorySink> here = new HashMap<>();
        JobOptions.Builder options = JobOptions.builder().inline();
        for (String name : outputs.names()) {
            onFlink.put(name, Shared.rows(outputs, name));
            here.put(name, Sinks.memory());
            options.sink(name, here.get(name));
        }
        CLUSTER.run(environment);
        try (Job job = withLateRows().start(options.build())) {
            trades.forEach(job.publisher("trades")::publish);
            job.finish();
        }
        assertThat(here)
                .hasSize(8)
                .allSatisfy((name, sink) -> assertThat(Tables.sorted(onFlink.get(name)))
                        .as(name)
                        .isNotEmpty()
                        .isEqualTo(Tables.sorted(sink.rows())));
    }

    @Test
    void processingTimePassesWithNoMoreRows() throws Exception {
        Feed<Trade> trades = Trade.feed(1).give(0, Trade.at(0, "A", 1)).give(0, Trade.at(0, "B", 2));
        Queue<Row> out = volumes(trades, FlinkPipeline.of(() -> {
            Pipeline pipeline = Pipeline.named("clock");
            pipeline.input("trades", Trade.SCHEMA)
                    .groupBy("symbol")
                    .window(Windows.tumbling(ofMillis(50)).inProcessingTime())
                    .aggregate(sum("qty").as("qty"))
                    .output("volumes");
            return pipeline;
        }));
        Instant before = Instant.now();
        JobID job = CLUSTER.submit(environment);
        CLUSTER.awaitUntil(job, () -> out.size() == 2);
        assertThat(out)
                .allSatisfy(
                        row -> assertThat((Instant) row.getObject("window_end")).isBetween(before, Instant.now()));
        trades.end();
        CLUSTER.await(job);
        assertThat(out).map(row -> row.getObject("qty")).containsExactlyInAnyOrder(1L, 2L);
    }

    private static Pipeline withLateRows() {
        Pipeline pipeline = Pipeline.named("late");
        GroupedStream trades = pipeline.input(
                        "trades", Trade.SCHEMA, EventTime.of("ts").delay(ofMillis(5)))
                .groupBy("symbol");
        Map<String, Windows> windows = Map.of(
                "tumbling", Windows.tumbling(Duration.ofNanos(10_500_000)),
                "sliding", Windows.sliding(ofMillis(20), ofMillis(5)),
                "revised", Windows.tumbling(ofMillis(10)).allowLateness(ofMillis(7)));
        for (String name : List.of("tumbling", "sliding", "revised")) {
            RowStream sums = trades.window(windows.get(name))
                    .aggregate(sum("qty").as("qty"))
                    .named(name + " sums");
            sums.output(name);
            sums.lateRows().output("late for " + name);
        }
        RowStream ordered = trades.inEventTimeOrder();
        ordered.output("ordered");
        ordered.lateRows().output("late for ordered");
        return pipeline;
    }

    private static Pipeline copy(EventTime time) {
        Pipeline pipeline = Pipeline.named("copy");
        pipeline.input("trades", Trade.SCHEMA, time).output("out");
        return pipeline;
    }

    private Queue<Row> volumes(Feed<Trade> trades, FlinkPipeline pipeline) {
        return Shared.rows(
                pipeline.input("trades", trades.in(environment), Trade.class).addTo(environment), "volumes");
    }

    /** The timestamps and watermarks that a Flink sink gets. */
    private static <T> Queue<String> watch(DataStream<T> stream) {
        Shared<Queue<String>> seen = new Shared<>(new ConcurrentLinkedQueue<>());
        stream.sinkTo(init -> new SinkWriter<T>() {
                    @Override
                    public void write(T value, SinkWriter.Context context) {
                        seen.get().add("row " + (context.timestamp() == null ? "with no time" : context.timestamp()));
                    }

                    @Override
                    public void writeWatermark(Watermark watermark) {
                        seen.get().add("watermark " + watermark.getTimestamp());
                    }

                    @Override
                    public void flush(boolean endOfInput) {}

                    @Override
                    public void close() {}
                })
                .setParallelism(1);
        return seen.get();
    }
}
