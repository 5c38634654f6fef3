package dev.tailrace.flink;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.sum;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.Schema;
import dev.tailrace.files.Csv;
import dev.tailrace.operators.Join;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Windows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class RecoveryTest {
    @RegisterExtension
    static final Cluster CLUSTER = new Cluster();

    /** Each of the source's two splits has this many trades, a millisecond apart. */
    private static final int EACH = 30_000;

    private static final int SYMBOLS = 200;
    private static final Schema TRADE =
            Schema.builder().timestamp("ts").string("symbol").int64("qty").build();
    private static final Schema LISTING =
            Schema.builder().string("name").int64("sector").build();
    private static final Schema VOLUME = Schema.builder()
            .int64("sector")
            .timestamp("window_start")
            .int64("volume")
            .build();

    @TempDir
    Path folder;

    @Test
    void theResultIsExactAfterLosingATaskManager() throws Exception {
        Gate gate = new Gate(EACH / 3 + 500);
        JobID job = CLUSTER.submit(job(3, gate, new Gate(Long.MAX_VALUE), new Configuration()));
        awaitMidRun(job, gate);
        CLUSTER.flink.triggerCheckpoint(job).get();

        // The two have four slots, so the job has tasks on each.
        CLUSTER.flink.terminateTaskManager(0).get();
        CLUSTER.flink.startTaskManager();
        CLUSTER.awaitUntil(job, () -> gate.waiting() == 4);
        gate.open();
        CLUSTER.await(job);
        assertExact();
    }

    @Test
    void aSavepointAtTwoIsRestoredAtThree() throws Exception {
        Gate gate = new Gate(EACH / 2 + 500);
        Gate listings = new Gate(Long.MAX_VALUE);
        JobID job = CLUSTER.submit(job(2, gate, listings, new Configuration()));
        awaitMidRun(job, gate);
        restoreAtThree(job, gate, listings);
    }

    @Test
    void rowsThatWaitForATableSurviveARescale() throws Exception {
        Gate gate = new Gate(EACH / 2 + 500);
        Gate listings = new Gate(SYMBOLS / 2);
        JobID job = CLUSTER.submit(job(2, gate, listings, new Configuration()));
        CLUSTER.awaitUntil(job, () -> gate.waiting() == 2 && listings.waiting() == 1);
        assertThat(lines()).isLessThanOrEqualTo(1);
        restoreAtThree(job, gate, listings);
    }

    /** The table's task must be gone too, since Flink fails a checkpoint that meets a task as it ends. */
    private void awaitMidRun(JobID job, Gate gate) throws Exception {
        CLUSTER.awaitUntil(job, () -> gate.waiting() == 2 && lines() > 20 && CLUSTER.hasAnEndedTask(job));
    }

    private void restoreAtThree(JobID job, Gate gate, Gate listings) throws Exception {
        String savepoint = CLUSTER.flink
                .stopWithSavepoint(
                        job, folder.resolve("savepoints").toUri().toString(), false, SavepointFormatType.CANONICAL)
                .get();
        gate.open();
        listings.open();
        CLUSTER.run(job(3, gate, listings, new Configuration().set(StateRecoveryOptions.SAVEPOINT_PATH, savepoint)));
        assertExact();
    }

    private StreamExecutionEnvironment job(int parallelism, Gate gate, Gate listings, Configuration settings) {
        settings.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, ofMillis(200))
                .set(
                        CheckpointingOptions.CHECKPOINTS_DIRECTORY,
                        folder.resolve("checkpoints").toUri().toString())
                .set(RestartStrategyOptions.RESTART_STRATEGY, "fixed-delay")
                .set(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_ATTEMPTS, 3);
        StreamExecutionEnvironment environment = Cluster.environment(parallelism, settings);
        String file = folder.resolve("volumes.csv").toString();
        FlinkPipeline.binding(options -> {
                    options.sink("volumes", Csv.sink(Path.of(file)));
                    return pipeline();
                })
                .input(
                        "trades",
                        numbers(environment, "trades", 2 * EACH, gate).setParallelism(2),
                        (n, row) -> row.set(TRADE.timestampField("ts"), millis(n) * 1_000_000)
                                .setObject("symbol", "SYMBOL-NUMBER-" + n % SYMBOLS)
                                .setObject("qty", n))
                .input(
                        "listings",
                        numbers(environment, "listings", SYMBOLS, listings).setParallelism(1),
                        (n, row) -> row.setObject("name", "SYMBOL-NUMBER-" + n).setObject("sector", n % 7))
                .addTo(environment);
        return environment;
    }

    private static SingleOutputStreamOperator<Long> numbers(
            StreamExecutionEnvironment environment, String name, long count, Gate gate) {
        return environment
                .fromSource(
                        new DataGeneratorSource<>(n -> n, count, gate, Types.LONG),
                        WatermarkStrategy.noWatermarks(),
                        name)
                .uid(name);
    }

    private static Pipeline pipeline() {
        Pipeline pipeline = Pipeline.named("sectors");
        pipeline.input("trades", TRADE, EventTime.of("ts"))
                .groupBy("symbol")
                .window(Windows.sliding(ofSeconds(2), ofSeconds(1)))
                .aggregate(sum("qty").as("qty"))
                .select("symbol", "qty")
                .join(pipeline.table("listings", LISTING), Join.on().key("symbol", "name"))
                .groupBy("sector")
                .window(Windows.tumbling(ofSeconds(1)))
                .aggregate(sum("qty").as("volume"))
                .select("sector", "window_start", "volume")
                .output("volumes");
        return pipeline;
    }

    /** One trade in a hundred is late by its own split's watermark, for one of its two windows. */
    private static long millis(long n) {
        return n % EACH - (n % 100 == 50 ? 1000 : 0);
    }

    private void assertExact() {
        Map<List<Object>, Long> volumes = new HashMap<>();
        for (long n = 0; n < 2 * EACH; n++) {
            long second = Math.floorDiv(millis(n), 1000);
            for (long last = second + (n % 100 == 50 ? 1 : 0); last <= second + 1; last++) {
                volumes.merge(List.of(n % SYMBOLS % 7, Instant.ofEpochSecond(last)), n, Long::sum);
            }
        }
        List<List<Object>> expected = volumes.entrySet().stream()
                .map(each -> List.of(each.getKey().get(0), each.getKey().get(1), each.getValue()))
                .toList();
        assertThat(Tables.read(folder.resolve("volumes.csv"), VOLUME)).containsExactlyInAnyOrderElementsOf(expected);
    }

    private int lines() {
        try {
            return Files.exists(folder.resolve("volumes.csv"))
                    ? Files.readAllLines(folder.resolve("volumes.csv")).size()
                    : 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
