package dev.tailrace.sql;

import static dev.tailrace.operators.test.TestRow.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.test.TestJob;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadQueryTest extends QueryFixture {
    @Test
    void anErrorShowsTheSpotAndTheNearestName() {
        assertThatThrownBy(() -> plan("SELECT qty,\n  symbl FROM trades")).hasMessage("""
            Line 2, column 3: Column 'symbl' not found in any table. Did you mean 'symbol'?
                symbl FROM trades
                ^""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        Did you mean 'trades'       | SELECT * FROM trade
        Did you mean 'UPPER'        | SELECT UPER(symbol) FROM trades
        Did you mean 'ts'           | SELECT * FROM TABLE(TUMBLE(TABLE trades, DESCRIPTOR(tz), 1ns))
        ends too soon               | SELECT * FROM trades WHERE qty >
        not being grouped           | SELECT qty FROM trades GROUP BY symbol
        ORDER BY                    | SELECT * FROM trades ORDER BY qty
        LIMIT                       | SELECT * FROM (SELECT * FROM trades LIMIT 1)
        INTERSECT                   | SELECT qty FROM trades INTERSECT SELECT bid FROM quotes
        EXCEPT                      | SELECT qty FROM trades EXCEPT SELECT bid FROM quotes
        ROLLUP                      | SELECT qty FROM trades GROUP BY ROLLUP (qty)
        RECURSIVE                   | WITH RECURSIVE r AS (SELECT qty FROM trades) SELECT * FROM r
        LATERAL                     | SELECT * FROM trades t, LATERAL (SELECT bid FROM quotes WHERE bid = t.qty)
        Parameters                  | SELECT * FROM trades WHERE qty = ?
        QUALIFY                     | SELECT qty FROM trades QUALIFY ROW_NUMBER() OVER (ORDER BY qty) = 1
        VALUES                      | SELECT 1
        ANY                         | SELECT * FROM trades WHERE qty > ANY (SELECT bid FROM quotes)
        A subquery is supported     | SELECT (SELECT MAX(bid) FROM quotes WHERE bid = qty) FROM trades
        A subquery is supported     | SELECT * FROM trades WHERE qty = 1 OR qty IN (SELECT bid FROM quotes)
        as a join                   | SELECT * FROM trades WHERE qty IN (SELECT MAX(bid) FROM quotes WHERE bid < qty)
        RANK is not                 | SELECT RANK() OVER (ORDER BY ts) FROM trades
        LEAD is not                 | SELECT LEAD(qty) OVER (ORDER BY ts) FROM trades
        one time attribute          | SELECT SUM(qty) OVER (ORDER BY qty) FROM trades
        CURRENT ROW                 | SELECT SUM(qty) OVER (ORDER BY ts ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING) FROM trades
        number of rows              | SELECT SUM(qty) OVER (ORDER BY ts ROWS 4294967297 PRECEDING) FROM trades
        number of rows              | SELECT LAG(qty, qty) OVER (ORDER BY ts) FROM trades
        not a time attribute        | SELECT * FROM TABLE(TUMBLE(TABLE limits, DESCRIPTOR(most), 1ns))
        constant intervals          | SELECT * FROM TABLE(TUMBLE(TABLE trades, DESCRIPTOR(ts), INTERVAL '1' MONTH))
        takes 2 interval            | SELECT * FROM TABLE(HOP(TABLE trades, DESCRIPTOR(ts), 1ns))
        Group windows               | SELECT COUNT(*) FROM trades GROUP BY TUMBLE(ts, 1ns)
        only under an aggregate     | SELECT * FROM TABLE(SESSION(TABLE trades, DESCRIPTOR(ts), 1ns))
        PARTITION BY                | SELECT 1 FROM TABLE(SESSION(TABLE trades, DESCRIPTOR(ts), 1ns)) GROUP BY symbol, window_start, window_end
        EMIT needs                  | SELECT * FROM trades EMIT EARLY EVERY ROW
        MATCH_CONDITION must        | SELECT 1 FROM trades t ASOF JOIN quotes q MATCH_CONDITION t.ts <= q.ts ON t.symbol = q.symbol
        inner and left              | SELECT 1 FROM trades t FULL JOIN quotes FOR SYSTEM_TIME AS OF t.ts AS q ON t.symbol = q.symbol
        SYSTEM_TIME                 | SELECT * FROM quotes FOR SYSTEM_TIME AS OF TIMESTAMP '2020-01-01 00:00:00'
        no function                 | SELECT `$interval`('x') FROM trades
        cannot be empty             | SELECT `` FROM trades
        Did you mean 'FROM'         | SELECT qty FORM trades
        Did you mean 'WHERE'        | SELECT qty FROM trades WHER qty > 1
        from ASOF on                | SELECT * FROM orders ASOF LEFT JOIN quotes
        Did you mean 'STRING'       | SELECT CAST(qty AS STRNG) FROM trades
        Repeat the expression       | SELECT COUNT(*) AS c FROM trades HAVING c > 1
        REVERSE is not supported    | SELECT REVERSE(symbol) FROM trades
        where a number is needed    | SELECT symbol + 1 FROM trades
        where a number is needed    | SELECT SUM(symbol) FROM trades
        where a number is needed    | SELECT * FROM trades WHERE qty = '1.4'
        where a number is needed    | SELECT * FROM trades WHERE qty IN ('1.4')
        where a number is needed    | SELECT * FROM trades WHERE qty IN (SELECT symbol FROM quotes)
        only decimal digits         | SELECT 1_000 FROM trades
        needs the argument SLIDE    | SELECT * FROM TABLE(HOP(TABLE trades, DESCRIPTOR(ts), SIZE => 10ns, `OFFSET` => 5ns))
        arguments of TUMBLE are     | SELECT * FROM TABLE(TUMBLE(TABLE trades, DESCRIPTOR(ts), SLIDE => 5ns, SIZE => 10ns))
        several rows at once        | SELECT most FROM clicks c JOIN limits FOR SYSTEM_TIME AS OF c.proc AS l ON c.page = l.symbol
        with a WATERMARK            | SELECT name FROM trades t JOIN names FOR SYSTEM_TIME AS OF t.ts AS n ON t.symbol = n.symbol
        both read and write         | INSERT INTO names SELECT * FROM names
        both read and write         | INSERT INTO names SELECT symbol, symbol FROM trades; SELECT * FROM names
        found OVERWRITE             | INSERT OVERWRITE names SELECT symbol, symbol FROM trades
        SET is not supported        | SET 'table.local-time-zone' = 'Asia/Tokyo'
        Sql.function                | CREATE TEMPORARY FUNCTION f AS 'my.Function'
        is a DATE                   | CREATE TABLE days (d DATE, WATERMARK FOR d AS d)
        is a date                   | CREATE TABLE days (d DATE); INSERT INTO days SELECT ts FROM trades
        hint OPTIONS                | SELECT * FROM trades /*+ options ('path' = 'other.csv') */
        hint STATE_TTL              | SELECT /*+ STATE_TTL('trades' = '1d') */ symbol FROM trades GROUP BY symbol
        """)
    void isRefusedByName(String message, String query) {
        assertRefused(query, message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT x FROM trades",
                "SELECT upp FROM trades",
                "SELECT trade FROM trades",
                "SELECT * FROM symbl"
            })
    void noNameIsSuggestedThatIsFarOrOfAnotherKind(String query) {
        assertThatThrownBy(() -> plan(query)).hasMessageContaining("not found").hasMessageNotContaining("you mean");
    }

    @Test
    void chainsHaveALimit() {
        assertRefused("SELECT qty" + " + 1".repeat(300) + " FROM trades", "200 levels");
        assertRefused("SELECT qty FROM trades" + " UNION ALL SELECT qty FROM trades".repeat(300), "200 levels");
        assertRefused("SELECT qty" + " + 1".repeat(9_000) + " FROM trades", "deep");
        assertRefused("SELECT qty" + ", 1".repeat(20_000) + " FROM trades", "20,000 words");
        assertRefused("SELECT " + "(".repeat(60) + "qty" + ")".repeat(60) + " FROM trades", "50 deep");
        assertRefused(
                "SELECT " + "CASE WHEN TRUE THEN ".repeat(3_000) + "qty" + " END".repeat(3_000) + " FROM trades",
                "deep");
    }

    @Test
    void longChainsWithinTheLimitRun() {
        String values =
                IntStream.range(0, 2_000).mapToObj(i -> String.valueOf(2 * i)).collect(Collectors.joining(", "));
        plan("SELECT SUM(qty) FROM (SELECT qty" + " + 1".repeat(150) + " AS qty FROM trades WHERE qty IN (" + values
                        + ")" + " UNION ALL SELECT qty FROM trades".repeat(40) + ")")
                .output("out");
        TestJob.of(pipeline)
                .publish("trades", 1, "A", 2)
                .publish("trades", 1, "A", 1)
                .expectTable("out", row(272));
    }

    @Test
    void whatDoublesAtEachLevelIsRefusedBeforeItIsWrittenOut() {
        assertRefused(
                "CREATE VIEW v0 AS SELECT qty FROM trades;"
                        + levels("CREATE VIEW v%d AS SELECT * FROM v%d UNION ALL SELECT * FROM v%<d;"),
                "200 times");
        assertRefused(
                "WITH w0 AS (SELECT qty FROM trades)" + levels(", w%d AS (SELECT a.qty FROM w%d a, w%<d b)")
                        + " SELECT * FROM w40",
                "200 times");
        assertRefused("SELECT " + "NULLIF(".repeat(40) + "qty" + ", 1)".repeat(40) + " FROM trades", "50,000 terms");
        assertRefused(
                "SELECT " + "CASE ".repeat(40) + "qty" + " WHEN 1 THEN 2 WHEN 2 THEN 1 END".repeat(40) + " FROM trades",
                "50,000 terms");
    }

    @Test
    void aColumnThatIsUsedTwiceAtEachLevelIsComputedOnce() {
        run("WITH w0 AS (SELECT qty FROM trades)" + levels(", w%d AS (SELECT qty + qty AS qty FROM w%d)")
                        + " SELECT * FROM w40 WHERE qty > 0")
                .publish("trades", 1, "A", 1)
                .expect("out", row(1L << 40));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"); throw new Error(); //",
                "*/ --",
                "\\u0022 + \\",
                "'; SELECT 1; '",
                "%s %n ${x}",
                "`",
                "*",
                "a.b",
                "日本語😀",
                "EXPR$0",
                "window_end"
            })
    void literalsAndNamesStayText(String text) {
        String name = "`" + text.replace("`", "``") + "`";
        String literal = "'" + text.replace("'", "''") + "'";
        sql.execute("CREATE TABLE odd (%s STRING)".formatted(name));
        RowStream result = sql.query(
                "SELECT %s, MAX(%s) AS same FROM odd WHERE %1$s = %2$s GROUP BY %1$s".formatted(name, literal));
        result.output("out");
        assertThat(result.schema().names()).containsExactly(text, "same");
        TestJob.of(pipeline).publish("odd", "other").publish("odd", text).expect("out", row(text, text));
    }

    /** Whatever is left of a query when a word is dropped, repeated or replaced is planned, or refused at a place. */
    @Test
    void aDamagedQueryNeverThrowsAnythingElse() {
        for (String table : List.of("t0", "t1", "t2", "p")) {
            sql.execute(
                    "CREATE TABLE %s (k INT, v BIGINT, d DECIMAL(8, 2), s STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)"
                            .formatted(table));
        }
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 100; i++) {
            List<String> words = new ArrayList<>(List.of(
                    new RandomQuery(random).query(random.nextInt(2)).ours().split("(?<=[ (])|(?=[,)])", -1)));
            words.set(
                    random.nextInt(words.size()),
                    random.nextBoolean()
                            ? "NULL "
                            : words.get(random.nextInt(words.size())).repeat(random.nextInt(2)));
            String query = String.join("", words);
            Throwable thrown = catchThrowable(() -> sql.execute(query));
            if (thrown != null) {
                assertThat(thrown)
                        .as(query)
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageStartingWith("Line 1, column ");
                refused++;
            }
        }
        assertThat(refused).isBetween(50, 99);
    }

    private static String levels(String format) {
        return IntStream.rangeClosed(1, 40)
                .mapToObj(i -> format.formatted(i, i - 1))
                .collect(Collectors.joining());
    }

    private void assertRefused(String query, String message) {
        assertThatThrownBy(() -> plan(query))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("Line 1, column ")
                .satisfies(error -> assertThat(String.valueOf(error.getMessage())
                                .lines()
                                .findFirst()
                                .orElseThrow())
                        .contains(message));
    }
}
