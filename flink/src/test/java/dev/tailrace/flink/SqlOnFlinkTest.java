package dev.tailrace.flink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.row.Row;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(30)
class SqlOnFlinkTest {
    @RegisterExtension
    static final Cluster CLUSTER = new Cluster();

    static Stream<Arguments> cases() throws Exception {
        try (Stream<Path> folders = Files.list(
                Path.of(SqlOnFlinkTest.class.getResource("/conformance").toURI()))) {
            List<Path> all = folders.sorted().toList();
            assertThat(all).hasSize(30);
            return all.stream()
                    .flatMap(folder -> Stream.of(1, 3)
                            .map(parallelism ->
                                    Arguments.of(folder.getFileName().toString(), parallelism, folder)));
        }
    }

    @ParameterizedTest(name = "{0} at {1}")
    @MethodSource("cases")
    void givesTheExpectedTable(String name, int parallelism, Path folder) throws Exception {
        StreamExecutionEnvironment environment = Cluster.environment(parallelism);
        FlinkOutputs outputs = FlinkSql.script(Files.readString(folder.resolve("query.sql")), folder)
                .addTo(environment);
        Queue<Row> changes = Shared.rows(outputs, "query 1");
        CLUSTER.run(environment);
        assertThat(Tables.after(changes))
                .containsExactlyInAnyOrderElementsOf(
                        Tables.read(folder.resolve("expected.csv"), outputs.schema("query 1")));
    }

    @Test
    void aScriptReadsAndWritesItsOwnFiles(@TempDir Path folder) throws Exception {
        Files.writeString(
                folder.resolve("in.csv"),
                "ts,symbol,qty\n2027-01-04 09:30:00,A,1\n2027-01-04 09:30:01,B,2\n2027-01-04 09:30:02,A,4\n");
        StreamExecutionEnvironment environment = Cluster.environment(3);
        FlinkSql.script("""
                CREATE TABLE trades (ts TIMESTAMP(3), symbol STRING, qty BIGINT, WATERMARK FOR ts AS ts) WITH ('connector' = 'filesystem', 'path' = 'in.csv');
                CREATE TABLE volumes (symbol STRING, qty BIGINT) WITH ('connector' = 'filesystem', 'path' = 'out.csv');
                CREATE TABLE nowhere (symbol STRING) WITH ('connector' = 'blackhole');
                INSERT INTO nowhere SELECT symbol FROM trades;
                INSERT INTO volumes SELECT symbol, SUM(qty) FROM TABLE(TUMBLE(TABLE trades, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
                GROUP BY symbol, window_start, window_end;
                """, folder).addTo(environment);
        CLUSTER.run(environment);
        assertThat(Files.readAllLines(folder.resolve("out.csv"))).containsExactlyInAnyOrder("symbol,qty", "A,5", "B,2");
    }

    @Test
    void aScriptMayPrint() throws Exception {
        StreamExecutionEnvironment environment = Cluster.environment(3);
        FlinkSql.script("""
                CREATE TABLE trades (symbol STRING, qty BIGINT);
                CREATE TABLE screen (symbol STRING, qty BIGINT) WITH ('connector' = 'print');
                INSERT INTO screen SELECT symbol, SUM(qty) FROM trades GROUP BY symbol;
                """, Path.of("."))
                .input(
                        "trades",
                        environment.fromData(4000L, 321L),
                        (qty, row) -> row.setObject("symbol", "A").setObject("qty", qty))
                .addTo(environment);
        PrintStream screen = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            CLUSTER.run(environment);
        } finally {
            System.setOut(screen);
        }
        assertThat(printed.toString(UTF_8)).contains("4321");
    }
}
