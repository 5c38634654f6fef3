package dev.tailrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class SqlCommandTest {
    private static final String SUMS = "SELECT symbol, SUM(qty) AS qty FROM 'trades.csv' GROUP BY symbol";
    private static final String WINDOWS = """
            CREATE TABLE t (WATERMARK FOR ts AS ts) WITH ('connector' = 'filesystem', 'path' = 'trades.csv');
            SELECT SUM(qty) AS qty FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '1' MINUTE)) GROUP BY window_start, window_end
            """;

    private SqlScripts sql;

    @BeforeEach
    void writeTrades(@TempDir Path folder) throws IOException {
        sql = new SqlScripts(folder);
        sql.write("trades.csv", SqlScripts.TRADES);
    }

    @Test
    void eachModeShowsTheChangesInItsOwnWay() throws IOException {
        assertThat(sql.lines("SELECT symbol FROM 'trades.csv'")).containsExactly("symbol", "B", "A", "B");
        assertThat(sql.lines(SUMS))
                .containsExactly("op,symbol,qty", "INSERT,B,1", "INSERT,A,2", "UPDATE_AFTER,B,5")
                .isEqualTo(sql.lines(SUMS, "--mode update --parallelism 3"));
        assertThat(sql.lines(SUMS, "--mode retract")).endsWith("UPDATE_BEFORE,B,1", "UPDATE_AFTER,B,5");
        assertThat(sql.lines(SUMS.replace("symbol, ", ""))).endsWith("UPDATE_BEFORE,1", "UPDATE_AFTER,5");
        assertThat(sql.lines(SUMS, "--mode final")).containsExactly("symbol,qty", "A,2", "B,5");
        assertThat(sql.lines(SUMS, "--mode complete")).endsWith("symbol,qty", "A,2", "B,5");
        assertThat(sql.refusal(SUMS, "--mode append")).contains("updates its rows");
        assertThat(sql.refusal(SUMS.replace("symbol, ", ""), "--mode update")).contains("no key");
    }

    @Test
    void aLateRowIsReportedUnlessWindowsNeverExpire() throws IOException {
        sql.write("trades.csv", SqlScripts.TRADES + "2024-03-15T09:30:09Z,A,8\n");
        Run run = sql.run(WINDOWS, "--mode final");
        assertThat(run.bars()).as(run.err()).containsExactly("3", "4");
        assertThat(run.err()).contains("1 late row was left out");
        assertThat(sql.lines(WINDOWS, "--mode complete")).endsWith("qty", "4", "11");
    }

    @Test
    void printsJsonAndTables() throws IOException {
        assertThat(sql.lines(SUMS, "--mode final --format json"))
                .containsExactly("{\"symbol\":\"A\",\"qty\":2}", "{\"symbol\":\"B\",\"qty\":5}");
        assertThat(sql.lines(SUMS, "--format json")).endsWith("{\"op\":\"UPDATE_AFTER\",\"symbol\":\"B\",\"qty\":5}");
        assertThat(sql.lines(SUMS, "--mode final --format table"))
                .containsExactly("symbol  qty", "A         2", "B         5");
        assertThat(sql.lines(SUMS, "--format table")).endsWith("UPDATE_AFTER  B         5");
    }

    @Test
    void aTerminalGetsTheTableAndNoControlCharacterOfTheData() throws IOException {
        sql.write("trades.csv", SqlScripts.TRADES.replace("A", "A\033[2J"));
        Run run = Run.piping("", true, "sql", sql.write("script.sql", SUMS));
        assertThat(run.out())
                .as(run.err())
                .contains("A\\u001b[2J")
                .doesNotContain("\033[2J", "INSERT")
                .endsWith(" 5\n");
    }

    @Test
    void aTableInPlaceErasesJustItsOwnLines() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Console console = new Console(InputStream.nullInputStream(), Run.PIPE, out, out, true, true);
        TablePrinter printer = new TablePrinter(console, rows -> "n\n" + "x\n".repeat(rows.size()), true);
        Row row = Schema.builder().int32("n").build().newRow().setObject("n", 1).copy();
        printer.show(Collections.nCopies(25, row));
        printer.showLast(List.of(row));
        assertThat(out.toString(UTF_8))
                .isEqualTo("\033[?7ln\n" + "x\n".repeat(20) + "... and 5 more\n\033[?7h\033[22F\033[Jn\nx\n");
    }

    @Test
    void theSameScriptGoesOnFromItsCheckpointAtAnotherParallelism() throws IOException {
        String rows = IntStream.range(0, 3_000)
                .mapToObj(i -> "S%d,1\n".formatted(i % 2))
                .collect(Collectors.joining("", "symbol,qty\n", ""));
        sql.write("in.csv", rows + "S0,x\nS1,7\n");
        String script = """
                CREATE TABLE t (symbol STRING, qty INT)
                WITH ('connector' = 'filesystem', 'path' = 'in.csv', 'source.rows-per-second' = '5000');
                SELECT symbol, SUM(qty) AS qty FROM t GROUP BY symbol""";
        Path state = sql.folder().resolve("state");
        String options = "--mode final --checkpoint-every 20ms --checkpoint";

        Run failed = sql.run(script, options, state);
        assertThat(failed.status()).as(failed.err()).isOne();
        assertThat(failed.bars()).isEmpty();
        assertThat(sql.run(script + " HAVING SUM(qty) > 0", options, state).err())
                .contains("a script with checksum");

        Run resumed = sql.run(script, "--on-error skip --parallelism 2", options, state);
        assertThat(resumed.err()).contains("Restored checkpoint", "1 bad row was skipped");
        assertThat(resumed.bars()).containsExactlyInAnyOrder("S0,1500", "S1,1507");
        assertThat(sql.run(script, options, state).bars()).isEmpty();
    }

    @Test
    void mistakesAreToldWithoutAStackTrace() throws IOException {
        assertThat(sql.refusal("SELECT symbl FROM 'trades.csv'"))
                .contains("Line 1, column 8", "Did you mean 'symbol'?");
        assertThat(sql.refusal("SELECT * FROM 'gone.csv'")).contains("gone.csv");
        assertThat(sql.refusal(SUMS + ";" + SUMS)).contains("2 queries");
        assertThat(sql.refusal("CREATE TABLE t (a INT); SELECT * FROM t")).contains("no connector");
        assertThat(sql.refusal("-- nothing")).contains("nothing to run");
        assertThat(sql.refusal(SUMS, "--parallelism 0")).contains("from 1 to 128");
        assertThat(Run.of("sql").status()).isEqualTo(2);
        assertThat(Run.of("sql gone.sql").err()).contains("There is no script");
        Run failed = sql.run("SELECT 1 / (qty - 2) AS x FROM 'trades.csv'");
        assertThat(failed.status()).isOne();
        assertThat(failed.err()).contains("zero").doesNotContain("\tat ");
    }

    @Test
    void statementsMayComeAsTextOrOnStandardInput() {
        String query = "SELECT\tqty\tFROM\t'%s'".formatted(sql.folder().resolve("trades.csv"));
        assertThat(Run.of("sql -e", query).bars()).containsExactly("1", "2", "4");
        assertThat(Run.piping(query, false, "sql -").bars()).containsExactly("1", "2", "4");
    }

    @Test
    void explainPrintsThePlanAndReadsNoRow() throws IOException {
        assertThat(String.join("\n", sql.lines("EXPLAIN " + SUMS)))
                .contains("updating by (symbol)")
                .doesNotContain("INSERT");
    }
}
