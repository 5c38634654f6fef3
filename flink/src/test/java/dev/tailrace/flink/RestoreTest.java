package dev.tailrace.flink;

import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.min;
import static dev.tailrace.operators.Aggregates.sum;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.io.Split;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.files.Csv;
import dev.tailrace.operators.Join;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Windows;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(30)
class RestoreTest {
    @RegisterExtension
    static final Cluster CLUSTER = new Cluster();

    private static final int ROWS = 6000;

    /** Gives a trade each millisecond, on two splits, up to a limit that the test moves. */
    private static final class Counting implements Source {
        private static final Schema POSITION = Schema.builder().int64("next").build();
        private static final Int64Field NEXT = POSITION.int64Field("next");

        private final AtomicLong limit;
        private final Queue<Long> starts;
        private final boolean blocking;
        private final List<Split> splits = new ArrayList<>();
        private RowBuilder position;

        Counting(AtomicLong limit, Queue<Long> starts, boolean blocking) {
            this.limit = limit;
            this.starts = starts;
            this.blocking = blocking;
        }

        @Override
        public boolean blocking() {
            return blocking;
        }

        @Override
        public void open(SourceContext context) {
            position = context.position(POSITION);
            starts.add(position.get(NEXT));
            splits.add(context.split("even"));
            splits.add(context.split("odd"));
        }

        @Override
        public Progress poll(SourceContext context) throws InterruptedException {
            long n = position.get(NEXT);
            if (n == ROWS) {
                return Progress.ENDED;
            }
            synchronized (limit) {
                while (blocking && n >= limit.get()) {
                    limit.wait();
                }
            }
            if (n >= limit.get()) {
                return Progress.NOTHING;
            }
            splits.get((int) n % 2)
                    .emit(context.newRow()
                            .setObject("ts", Instant.ofEpochMilli(n))
                            .setObject("id", n)
                            .setObject("symbol", "S" + n % 7)
                            .setObject("qty", n));
            position.set(NEXT, n + 1);
            return Progress.EMITTED;
        }
    }

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSourceGoesOnFromItsCheckpointAfterAFailure(boolean blocking) throws Exception {
        StreamExecutionEnvironment environment = Cluster.environment(
                3,
                new Configuration()
                        .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, ofMillis(100))
                        .set(RestartStrategyOptions.RESTART_STRATEGY, "fixed-delay")
                        .set(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_DELAY, Duration.ZERO));
        Shared<AtomicLong> limit = new Shared<>(new AtomicLong(2500));
        Shared<Queue<Long>> starts = new Shared<>(new ConcurrentLinkedQueue<>());
        Shared<AtomicInteger> results = new Shared<>(new AtomicInteger());
        String file = folder.resolve("volumes.csv").toString();
        FlinkOutputs outputs = FlinkPipeline.binding(options -> {
                    options.source("trades", new Counting(limit.get(), starts.get(), blocking))
                            .sink("file", Csv.sink(Path.of(file)));
                    Pipeline pipeline = Pipeline.named("counting");
                    RowStream volumes = pipeline.input("trades", Trade.SCHEMA, EventTime.of("ts"))
                            .groupBy("symbol")
                            .window(Windows.tumbling(ofSeconds(1)))
                            .aggregate(sum("qty").as("qty"))
                            .select("symbol", "qty");
                    volumes.output("file");
                    volumes.output("fuse");
                    return pipeline;
                })
                .addTo(environment);
        Shared.elements(outputs.output("fuse", Types.INT, row -> {
            if (results.get().incrementAndGet() == 20) {
                throw new IllegalStateException("The test's one failure");
            }
            return 0;
        }));
        JobID job = CLUSTER.submit(environment);
        CLUSTER.awaitUntil(job, () -> results.get().get() == 14);
        CLUSTER.awaitRunning(job);
        CLUSTER.flink.triggerCheckpoint(job).get();
        synchronized (limit.get()) {
            limit.get().set(ROWS);
            limit.get().notifyAll();
        }
        CLUSTER.await(job);

        assertThat(starts.get()).hasSize(2).last().matches(start -> start > 2000);
        Map<List<Long>, Long> sums = new HashMap<>();
        LongStream.range(0, ROWS).forEach(n -> sums.merge(List.of(n % 7, n / 1000), n, Long::sum));
        assertThat(Files.readAllLines(Path.of(file)).stream().skip(1))
                .containsExactlyInAnyOrderElementsOf(sums.entrySet().stream()
                        .map(sum -> "S" + sum.getKey().get(0) + "," + sum.getValue())
                        .toList());
    }

    @Test
    void stateOfAnotherLayoutIsRefused() throws Exception {
        StreamExecutionEnvironment first = Cluster.environment(2);
        Feed<Trade> trades = Trade.feed(1).give(0, Trade.at(0, "A", 1));
        extreme(true, trades, first);
        JobID job = CLUSTER.submit(first);
        CLUSTER.awaitUntil(job, trades::hasObeyed);
        StreamExecutionEnvironment second = CLUSTER.stopAndResume(job, folder, 2);
        extreme(false, Trade.feed(1).end(), second);
        assertThatThrownBy(() -> CLUSTER.run(second))
                .rootCause()
                .hasMessageContainingAll("'extreme' cannot be restored", "min", "max", "give it a new name");
    }

    @Test
    void aWindowThatHasFiredStaysClosedAtAnotherParallelism() throws Exception {
        StreamExecutionEnvironment first = Cluster.environment(2);
        Queue<Row> fired =
                extreme(true, Trade.feed(1).give(0, Trade.at(0, "A", 5)).give(0, Trade.at(1000, "A", 7)), first);
        JobID job = CLUSTER.submit(first);
        CLUSTER.awaitUntil(job, () -> !fired.isEmpty());
        StreamExecutionEnvironment second = CLUSTER.stopAndResume(job, folder, 3);
        Queue<Row> rest = extreme(
                true,
                Trade.feed(2)
                        .give(0, Trade.at(1, "A", 1))
                        .give(1, Trade.at(1001, "A", 8))
                        .end(),
                second);
        CLUSTER.run(second);
        assertThat(Tables.after(fired)).containsExactly(List.of(5L));
        assertThat(Tables.after(rest)).containsExactly(List.of(7L));
    }

    @Test
    void aTableThatHasEndedIsRestoredForItsJoinAndRefusedForANewOne() throws Exception {
        StreamExecutionEnvironment first = Cluster.environment(2);
        first.enableCheckpointing(50);
        lookUp("known", Trade.feed(1), first);
        JobID job = CLUSTER.submit(first);
        CLUSTER.awaitUntil(job, () -> CLUSTER.hasAnEndedTask(job));
        StreamExecutionEnvironment second = CLUSTER.stopAndResume(job, folder, 2);
        StreamExecutionEnvironment third = Cluster.environment(
                2,
                Configuration.fromMap(second.getConfiguration().toMap())
                        .set(StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE, true));

        // Another source changes the ids that Flink makes up for operators.
        second.enableCheckpointing(50);
        Shared.elements(second.fromData(1).map(n -> n));
        Queue<Row> out =
                lookUp("known", Trade.feed(1).give(0, Trade.at(0, "A", 5)).end(), second);
        CLUSTER.run(second);
        assertThat(Tables.after(out)).containsExactly(List.of(5L));

        third.enableCheckpointing(50);
        lookUp("renamed", Trade.feed(1).end(), third);
        assertThatThrownBy(() -> CLUSTER.run(third)).rootCause().hasMessageContaining("finished");
    }

    private static Queue<Row> lookUp(String step, Feed<Trade> trades, StreamExecutionEnvironment environment) {
        FlinkOutputs outputs = FlinkPipeline.of(() -> {
                    Pipeline pipeline = Pipeline.named("look-up");
                    pipeline.input("trades", Trade.SCHEMA)
                            .semiJoin(pipeline.table("listed", Trade.SCHEMA), Join.on("symbol"))
                            .named(step)
                            .select("qty")
                            .output("out");
                    return pipeline;
                })
                .input("trades", trades.in(environment), Trade.class)
                .input("listed", environment.fromData(Trade.at(0, "A", 1)).uid("listed"), Trade.class)
                .addTo(environment);
        return Shared.rows(outputs, "out");
    }

    private static Queue<Row> extreme(boolean least, Feed<Trade> trades, StreamExecutionEnvironment environment) {
        FlinkOutputs outputs = FlinkPipeline.of(() -> {
                    Pipeline pipeline = Pipeline.named("extremes");
                    pipeline.input("trades", Trade.SCHEMA, EventTime.of("ts"))
                            .groupBy("symbol")
                            .window(Windows.tumbling(ofSeconds(1)))
                            .aggregate((least ? min("qty") : max("qty")).as("qty"))
                            .named("extreme")
                            .select("qty")
                            .output("out");
                    return pipeline;
                })
                .input("trades", trades.in(environment), Trade.class)
                .addTo(environment);
        return Shared.rows(outputs, "out");
    }
}
