package dev.tailrace.flink;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Submits a script that reads one topic and writes another. */
@Timeout(120)
class KafkaScriptTest {
    @RegisterExtension
    static final Broker BROKER = new Broker();

    @RegisterExtension
    static final Cluster CLUSTER = new Cluster();

    private static final String SCRIPT = """
            CREATE TABLE trades (ts TIMESTAMP(3), symbol STRING, qty BIGINT, WATERMARK FOR ts AS ts) WITH (
                'connector' = 'kafka', 'topic' = '%1$s-in', 'properties.bootstrap.servers' = '%2$s', 'format' = 'json' %3$s);
            CREATE TABLE volumes (symbol STRING, qty BIGINT) WITH (
                'connector' = 'kafka', 'topic' = '%1$s-out', 'properties.bootstrap.servers' = '%2$s', 'format' = 'csv' %4$s);
            INSERT INTO volumes SELECT symbol, SUM(qty) FROM TABLE(TUMBLE(TABLE trades, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
            GROUP BY symbol, window_start, window_end;
            """;

    @Test
    void aBoundedScriptEndsWithAllItsRowsWritten() throws Exception {
        createTopics("bounded");
        trade("bounded", 0, "30:00", "A", 1);
        trade("bounded", 0, "31:00", "A", 2);
        trade("bounded", 1, "30:01", "A", 4);
        trade("bounded", 1, "30:02", "B", 8);

        StreamExecutionEnvironment environment = Cluster.environment(3);
        CLUSTER.await(submit(
                SCRIPT.formatted("bounded", BROKER.address, ", 'scan.bounded.mode' = 'latest-offset'", ""),
                environment));

        assertThat(BROKER.values("bounded-out")).containsExactlyInAnyOrder("A,5", "B,8", "A,2");
    }

    @Test
    void aLiveScriptWritesEachResultOnceAcrossALostTaskManagerAndASavepoint(@TempDir Path folder) throws Exception {
        createTopics("live");
        String script = SCRIPT.formatted(
                "live",
                BROKER.address,
                "",
                ", 'sink.delivery-guarantee' = 'exactly-once', 'sink.transactional-id-prefix' = 'volumes'");
        Configuration restarts = new Configuration()
                .set(RestartStrategyOptions.RESTART_STRATEGY, "fixed-delay")
                .set(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_ATTEMPTS, 3)
                .set(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_DELAY, Duration.ZERO);

        // Partition 0 runs ahead, and must not make the rows of partition 1 late.
        trade("live", 0, "30:00", "A", 1);
        trade("live", 0, "31:00", "A", 2);
        trade("live", 0, "32:00", "A", 4);
        JobID first = submit(script, Cluster.environment(3, restarts).enableCheckpointing(50));
        trade("live", 1, "30:30", "A", 8);
        trade("live", 1, "31:00", "B", 16);
        awaitResults(first, "A,9");

        // With three subtasks and two slots in each, both task managers have work.
        CLUSTER.flink.terminateTaskManager(0).get();
        CLUSTER.flink.startTaskManager();
        trade("live", 1, "32:00", "B", 32);
        awaitResults(first, "A,9", "A,2", "B,16");

        StreamExecutionEnvironment resumed = CLUSTER.stopAndResume(first, folder, 2);
        trade("live", 0, "33:00", "A", 0);
        trade("live", 1, "32:59", "A", 64);
        trade("live", 1, "33:00", "B", 0);
        JobID second = submit(script, resumed.enableCheckpointing(50));
        awaitResults(second, "A,9", "A,2", "B,16", "A,68", "B,32");
        CLUSTER.flink.cancelJob(second).get();
        CLUSTER.flink.requestJobResult(second).get();
    }

    private static void createTopics(String name) throws Exception {
        BROKER.create(name + "-in", 2);
        BROKER.create(name + "-out", 1);
    }

    private static void trade(String name, int partition, String minuteAndSecond, String symbol, int qty)
            throws Exception {
        BROKER.send(
                name + "-in",
                partition,
                "{\"ts\":\"2027-01-04 09:%s\",\"symbol\":\"%s\",\"qty\":%d}".formatted(minuteAndSecond, symbol, qty));
    }

    private static JobID submit(String script, StreamExecutionEnvironment environment) throws Exception {
        FlinkSql.script(script, Path.of(".")).addTo(environment);
        return CLUSTER.submit(environment);
    }

    private static void awaitResults(JobID job, String... all) throws Exception {
        CLUSTER.awaitUntil(job, () -> BROKER.values("live-out").size() >= all.length);
        assertThat(BROKER.values("live-out")).containsExactlyInAnyOrder(all);
    }
}
