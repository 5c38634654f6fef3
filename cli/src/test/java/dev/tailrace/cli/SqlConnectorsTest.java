package dev.tailrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class SqlConnectorsTest {
    private static final String COLUMNS = "(ts TIMESTAMP(3), symbol STRING, qty BIGINT)";
    private static final List<String> TRADES = SqlScripts.TRADES.lines().toList();

    private SqlScripts sql;

    @BeforeEach
    void writeTrades(@TempDir Path folder) throws IOException {
        sql = new SqlScripts(folder);
        sql.write("trades.csv", SqlScripts.TRADES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.csv", "out.csv.gz", "out.jsonl", "out.parquet"})
    void aFileIsWrittenAndReadWithNoColumnsDeclared(String name) throws IOException {
        sql.lines(
                "CREATE TABLE o WITH ('connector' = 'filesystem', 'path' = '%s'); INSERT INTO o SELECT * FROM 'trades.csv'"
                        .formatted(name));
        assertThat(sql.lines("SELECT * FROM '%s'".formatted(name))).isEqualTo(TRADES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json", "parquet"})
    void rollingFilesAreReadBackAsAFolder(String format) throws IOException {
        String table =
                "CREATE TABLE o %s WITH ('connector' = 'filesystem', 'path' = 'parts/', 'format' = '%s', 'sink.rolling-policy.rows' = '2');"
                        .formatted(COLUMNS, format);
        Files.createDirectory(sql.folder().resolve("parts"));
        sql.lines(table + "INSERT INTO o SELECT * FROM 'trades.csv'");
        try (Stream<Path> parts = Files.list(sql.folder().resolve("parts"))) {
            assertThat(parts.filter(part -> part.getFileName().toString().matches("part.*" + format)))
                    .hasSize(2);
        }
        assertThat(sql.lines(table + "SELECT * FROM o")).isEqualTo(TRADES);
    }

    @Test
    void noFileOfAFolderMakesAnothersRowsLateAndEachStillClosesWindows() throws IOException {
        sql.write("days/a.csv", SqlScripts.TRADES);
        sql.write("days/b.csv", SqlScripts.TRADES + "2024-03-15T09:30:09Z,A,100\n");
        assertThat(sql.lines("""
                        CREATE TABLE t (at AS ts + INTERVAL '1' HOUR, WATERMARK FOR at AS at) WITH ('connector' = 'filesystem', 'path' = 'days');
                        SELECT SUM(qty) AS qty FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(at), INTERVAL '1' MINUTE))
                        GROUP BY window_start, window_end""".replaceAll("\\bat\\b", "later"))).containsExactly("qty", "6", "8");
    }

    @Test
    void textAndFormatOptionsReachTheirReaders() throws IOException {
        sql.write("a.log", "one, two\n");
        assertThat(sql.lines("SELECT line FROM 'a.log'")).containsExactly("line", "\"one, two\"");
        sql.write("a.csv", "day|px\n01/02/2024|1,5\n");
        assertThat(sql.lines("""
                        CREATE TABLE t (ts TIMESTAMP(3), px DECIMAL(5, 1)) WITH ('connector' = 'filesystem', 'path' = 'a.csv', 'csv.column.ts' = 'day',
                          'csv.field-delimiter' = '|', 'csv.date-order' = 'dmy', 'csv.decimal-mark' = ',', 'csv.time-zone' = '+01:00');
                        SELECT * FROM t""")).endsWith("2024-01-31T23:00:00Z,1.5");
        sql.write("a.json", "{\"e\":\"t\",\"d\":{\"q\":3}}\n{\"e\":\"x\"}\n");
        assertThat(sql.lines("""
                        CREATE TABLE t (q INT) WITH ('connector' = 'filesystem', 'path' = 'a.json', 'json.column.q' = 'd.q', 'json.keep.e' = 't');
                        SELECT * FROM t""")).containsExactly("q", "3");
    }

    @Test
    void anUpdatingQueryNeedsAChangeColumn() throws IOException {
        String script = """
                CREATE TABLE o (symbol STRING PRIMARY KEY NOT ENFORCED, qty BIGINT) WITH ('connector' = 'filesystem', 'path' = 'o.csv'%s);
                INSERT INTO o SELECT symbol, SUM(qty) FROM 'trades.csv' GROUP BY symbol""";
        assertThat(sql.refusal(script.formatted(""))).contains("'sink.change-column'");
        sql.lines(script.formatted(", 'sink.change-column' = 'op'"));
        assertThat(sql.read("o.csv")).containsExactly("op,symbol,qty", "INSERT,B,1", "INSERT,A,2", "UPDATE_AFTER,B,5");
    }

    /** Each ends at a bad line, as it would not end by itself. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "'path' = 'live/a.csv'",
                "'path' = 'live', 'source.settle-time' = '0', 'source.path.glob' = '*.csv'"
            })
    void aFileOrFolderIsFollowed(String options) throws IOException {
        Path copy = sql.write("o.csv", "");
        Files.createDirectory(sql.folder().resolve("live"));
        Path script = sql.write("live.sql", """
                CREATE TABLE t %s WITH ('connector' = 'filesystem', 'source.monitor-interval' = '5 ms', %s);
                CREATE TABLE o WITH ('connector' = 'filesystem', 'path' = 'o.csv');
                INSERT INTO o SELECT * FROM t""".formatted(COLUMNS, options));
        CompletableFuture<Run> run = CompletableFuture.supplyAsync(() -> Run.of("sql", script));
        Files.move(sql.write("new", SqlScripts.TRADES), sql.folder().resolve("live/a.csv"));
        awaitCopy(copy, run);
        Files.writeString(sql.folder().resolve("live/a.csv"), "no trade\n", StandardOpenOption.APPEND);
        Files.move(sql.write("new", "ts,symbol,qty\nno,A,1\n"), sql.folder().resolve("live/b.csv"));
        assertThat(run.join().status()).isOne();
        assertThat(sql.read("o.csv")).as(run.join().err()).isEqualTo(TRADES);
    }

    @Test
    void aSocketIsRead() throws IOException {
        Path copy = sql.write("o.csv", "");
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            server.setSoTimeout(60_000);
            Path script = sql.write("live.sql", """
                    CREATE TABLE t %s WITH ('connector' = 'socket', 'hostname' = '127.0.0.1', 'port' = '%d', 'format' = 'csv');
                    CREATE TABLE o WITH ('connector' = 'filesystem', 'path' = 'o.csv');
                    INSERT INTO o SELECT * FROM t""".formatted(COLUMNS, server.getLocalPort()));
            CompletableFuture<Run> run = CompletableFuture.supplyAsync(() -> Run.of("sql", script));
            try (Socket client = server.accept()) {
                client.getOutputStream().write(SqlScripts.TRADES.getBytes(UTF_8));
                awaitCopy(copy, run);
                client.getOutputStream().write("no,A,1\n".getBytes(UTF_8));
                assertThat(run.join().status()).isOne();
            }
            assertThat(sql.read("o.csv")).as(run.join().err()).isEqualTo(TRADES);
        }
    }

    @Test
    void aChronicleQueueCarriesRowsFromOneScriptToAnother() throws IOException {
        String table = "CREATE TABLE q %s WITH ('connector' = 'chronicle', 'path' = 'queue');".formatted(COLUMNS);
        sql.lines(table + "INSERT INTO q SELECT * FROM 'trades.csv'");
        assertThat(sql.lines(table + "SELECT * FROM q")).isEqualTo(TRADES);
    }

    @Test
    void theSimulatedFeedRunsIntoABlackHole() throws IOException {
        assertThat(sql.lines("""
                        CREATE TABLE t WITH ('connector' = 'simulated', 'number-of-rows' = '500', 'symbols' = 'X', 'seed' = '7');
                        CREATE TABLE o WITH ('connector' = 'blackhole');
                        INSERT INTO o SELECT id, COUNT(*) FROM t GROUP BY id;
                        SELECT symbol, COUNT(*) AS n FROM t GROUP BY symbol""", "--mode final")).containsExactly("symbol,n", "X,500");
    }

    @Test
    void printWritesTheChangelogToStandardOutput() throws IOException {
        PrintStream before = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            sql.lines(
                    "CREATE TABLE o WITH ('connector' = 'print'); INSERT INTO o SELECT SUM(qty) AS qty FROM 'trades.csv'");
        } finally {
            System.setOut(before);
        }
        assertThat(printed.toString(UTF_8)).contains("qty=7");
    }

    @Test
    void fixAndItchFilesBringTheirOwnColumns() throws IOException {
        Path data = Path.of(System.getProperty("tailrace.data", "../../shared/data"))
                .toAbsolutePath();
        assumeTrue(Files.exists(data), "There is no " + data);
        Files.copy(
                data.resolve("itch/aapl-20200130-first-10k.itch"), sql.folder().resolve("01302020.NASDAQ_ITCH50"));
        assertThat(sql.lines("SELECT SUM(size) AS n FROM '01302020.NASDAQ_ITCH50' WHERE printed", "--mode final"))
                .endsWith("81556");
        assertThat(sql.lines(
                        "SELECT SUM(last_qty) AS n FROM '%s'".formatted(data.resolve("fix/banzai-fix41.fix")),
                        "--mode final"))
                .endsWith("20000");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            'connector' = 'filesystem', 'path' = 'a.csv', 'csv.field-delimter' = 'hunter2'       | Did you mean 'csv.field-delimiter'?
            'connector' = 'filesystem', 'pth' = 'hunter2'                                        | Did you mean 'path'?
            'connector' = 'filesystem', 'path' = 'a.csv', 'csv.time-zone' = 'hunter2'            | must be a time zone
            'connector' = 'filesystem', 'path' = 'a.csv', 'source.monitor-interval' = 'hunter2'  | must be a time
            'connector' = 'hunter2'                                                              | 'kafka' or 'upsert-kafka'
            'connector' = 'websocket', 'format' = 'json', 'url' = 'ws hunter2'                   | must be a ws://
            'connector' = 'jdbc', 'url' = 'hunter2', 'table-name' = 't', 'pasword' = 'hunter2'   | Did you mean 'password'?
            'connector' = 'kafka', 'properties.bootstrap.servers' = '127.0.0.1:1', 'format' = 'hunter2' | must be a format
            /* it's */ 'password' 'hunter2'                                                      | Expected 'name' = 'value'
            'password' = "hunter2"                                                               | in single quotes
            'password' = 'it'hunter2'                                                            | never closed
            'password' = 'it''s hunter2' hunter2                                                 | Expected a comma
            """)
    void aWrongOptionIsNamedAndItsValueIsNotShown(String options, String message) throws IOException {
        assertThat(sql.refusal("CREATE TABLE t (a INT) WITH (%s); SELECT * FROM t".formatted(options)))
                .contains(message)
                .doesNotContain("hunter2");
    }

    private static void awaitCopy(Path copy, CompletableFuture<Run> run) throws IOException {
        while (Files.readAllLines(copy).size() < TRADES.size()
                && !run.isDone()
                && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(1_000_000);
        }
    }
}
