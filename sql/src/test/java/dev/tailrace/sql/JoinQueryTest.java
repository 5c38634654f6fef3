package dev.tailrace.sql;

import static dev.tailrace.operators.test.TestRow.delete;
import static dev.tailrace.operators.test.TestRow.row;
import static dev.tailrace.operators.test.TestRow.updateAfter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.OutputMode;
import dev.tailrace.operators.test.TestJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JoinQueryTest extends QueryFixture {
    @Test
    void aFullIntervalJoinIsAppendOnlyAndFreesItsState() {
        runAppendOnly(
                        "SELECT qty, bid FROM trades t FULL JOIN quotes q ON t.symbol = q.symbol AND q.ts BETWEEN t.ts - 5ns AND t.ts")
                .publish("quotes", 1, "A", 10)
                .publish("quotes", 5, "A", 50)
                .publish("trades", 10, "A", 1)
                .expect("out", row(1, 50))
                .publish("trades", 11, "A", 2)
                .watermark(30)
                .expectInAnyOrder("out", row(null, 10), row(2, null))
                .expectNoState();
    }

    @Test
    void boundsInWhereAndInExistsAlsoMakeIntervalJoins() {
        runAppendOnly("""
            SELECT bid FROM trades t, quotes q WHERE t.symbol = q.symbol AND q.ts > t.ts AND q.ts <= t.ts + 5ns
            UNION ALL
            SELECT qty FROM trades t WHERE NOT EXISTS (SELECT 1 FROM quotes q WHERE t.symbol = q.symbol AND q.ts BETWEEN t.ts AND t.ts + 5ns)""")
                .publish("trades", 1, "A", 1)
                .publish("trades", 1, "B", 2)
                .publish("quotes", 6, "A", 60)
                .watermark(20)
                .expect("out", row(60), row(2))
                .expectNoState();
    }

    @ParameterizedTest
    @ValueSource(strings = {"6ns + t.ts", "t.ts + 2 * 3ns", "t.ts - 3ns * -2", "TIMESTAMPADD(NANOSECOND, 6, t.ts)"})
    void aBoundMayBeWrittenInOtherWays(String bound) {
        runAppendOnly(
                        "SELECT qty, bid FROM trades t LEFT JOIN quotes q ON t.symbol = q.symbol AND q.ts BETWEEN t.ts AND "
                                + bound)
                .publish("trades", 1, "A", 1)
                .publish("quotes", 7, "A", 70)
                .publish("quotes", 8, "A", 80)
                .watermark(20)
                .expect("out", row(1, 70))
                .expectNoState();
    }

    @Test
    void versionsMayBeFilteredOnlyByTheirKey() {
        sql.execute("""
            CREATE TABLE rates (ts TIMESTAMP(9), symbol STRING PRIMARY KEY NOT ENFORCED, rate INT, WATERMARK FOR ts AS ts);
            CREATE VIEW some_symbols AS SELECT * FROM rates WHERE symbol <> 'B';
            CREATE VIEW low_rates AS SELECT * FROM rates WHERE rate < 5""");
        String query = "SELECT rate FROM trades t JOIN %s FOR SYSTEM_TIME AS OF t.ts AS r ON t.symbol = r.symbol";
        runAppendOnly(query.formatted("some_symbols"))
                .publish("rates", 1, "A", 1)
                .publish("rates", 1, "B", 2)
                .publish("rates", 5, "A", 9)
                .publish("trades", 2, "A", 1)
                .publish("trades", 2, "B", 1)
                .finish()
                .expect("out", row(1));
        assertThatThrownBy(() -> plan(query.formatted("low_rates"))).hasMessageContaining("Filter after the join");
    }

    @Test
    void aWindowAfterAnIntervalJoinLosesNoPair() {
        runAppendOnly("""
            CREATE VIEW pairs AS SELECT t.ts, bid FROM trades t JOIN quotes q ON t.symbol = q.symbol AND q.ts BETWEEN t.ts AND t.ts + 20ns;
            SELECT window_end, SUM(bid) FROM TABLE(TUMBLE(TABLE pairs, DESCRIPTOR(ts), 10ns)) GROUP BY window_start, window_end""")
                .publish("trades", 9, "A", 1)
                .watermark(29)
                .publish("quotes", 29, "A", 7)
                .watermark(60)
                .expect("out", row(10, 7))
                .expectNoState();
    }

    @Test
    void aWindowAfterAnAsOfJoinGoesByTheLeftTime() {
        runAppendOnly("""
            CREATE VIEW priced AS SELECT t.ts, bid FROM trades t ASOF JOIN quotes q MATCH_CONDITION t.ts >= q.ts ON t.symbol = q.symbol;
            SELECT window_end, SUM(bid) FROM TABLE(TUMBLE(TABLE priced, DESCRIPTOR(ts), 10ns)) GROUP BY window_start, window_end""")
                .publish("trades", 19, "A", 1)
                .publish("quotes", 1, "A", 7)
                .watermark(20)
                .expect("out", row(20, 7));
    }

    @Test
    void aFullWindowJoinIsAppendOnlyAndFreesItsState() {
        runAppendOnly("""
            SELECT qty, bid FROM (SELECT * FROM TABLE(TUMBLE(TABLE trades, DESCRIPTOR(ts), 10ns))) t
            FULL JOIN (SELECT * FROM TABLE(TUMBLE(TABLE quotes, DESCRIPTOR(ts), 10ns))) q
            ON t.symbol = q.symbol AND t.window_start = q.window_start AND t.window_end = q.window_end""")
                .publish("trades", 1, "A", 1)
                .publish("quotes", 9, "A", 90)
                .publish("quotes", 10, "A", 100)
                .watermark(20)
                .expect("out", row(1, 90), row(null, 100))
                .expectNoState();
    }

    @Test
    void aWindowJoinOfUpdatingInputsTakesCorrectionsOfAnyAgeAndSaysThatItKeepsEveryRow() {
        TestJob job = run("""
            CREATE TABLE bids (ts TIMESTAMP(9), symbol STRING, bid BIGINT, WATERMARK FOR ts AS ts, PRIMARY KEY (symbol) NOT ENFORCED);
            CREATE TABLE asks (ts TIMESTAMP(9), symbol STRING, ask BIGINT, WATERMARK FOR ts AS ts, PRIMARY KEY (symbol) NOT ENFORCED);
            SELECT b.symbol, b.window_start, b.window_end, bid, ask FROM (SELECT * FROM TABLE(TUMBLE(TABLE bids, DESCRIPTOR(ts), 10ns))) b
            LEFT JOIN (SELECT * FROM TABLE(TUMBLE(TABLE asks, DESCRIPTOR(ts), 10ns))) a
            ON b.symbol = a.symbol AND b.window_start = a.window_start AND b.window_end = a.window_end""").mode("out", OutputMode.UPDATE);

        assertThat(pipeline.explain()).contains("its state has no bound, as it holds every row");
        job.publish("bids", 1, "A", 90)
                .expect("out", row("A", 0, 10, 90, null))
                .publish("asks", 9, "A", 95)
                .expect("out", updateAfter("A", 0, 10, 90, 95))
                .watermark(100)
                .publish("bids", 2, "A", 91)
                .expect("out", updateAfter("A", 0, 10, 91, 95))
                .publish("asks", 10, "A", 96)
                .expect("out", updateAfter("A", 0, 10, 91, null))
                .publish("bids", 11, "A", 92)
                .expect("out", delete("A", 0, 10, 91, null), row("A", 10, 20, 92, 96));
    }

    @Test
    void aFilterOnAnAsOfMatchDoesNotBringBackAnOlderRow() {
        runAppendOnly(
                        "SELECT qty, bid FROM trades t ASOF JOIN quotes q MATCH_CONDITION t.ts > q.ts ON t.symbol = q.symbol WHERE bid < 50")
                .publish("quotes", 1, "A", 10)
                .publish("quotes", 5, "A", 50)
                .publish("trades", 5, "A", 1)
                .publish("trades", 6, "A", 2)
                .finish()
                .expect("out", row(1, 10));
    }

    @Test
    void aFilterOnTheLeftGoesBelowAnAsOfJoin() {
        runAppendOnly(
                        "SELECT qty FROM trades t LEFT ASOF JOIN quotes q MATCH_CONDITION t.ts >= q.ts ON t.symbol = q.symbol WHERE qty > 1 AND bid IS NULL")
                .publish("trades", 1, "A", 1)
                .expectNoState()
                .publish("trades", 1, "A", 2)
                .finish()
                .expect("out", row(2));
    }

    @Test
    void aLeftTemporalJoinReadsTheVersionsOfADeduplicatedView() {
        runAppendOnly("""
            CREATE VIEW latest AS SELECT symbol, bid, ts FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY symbol ORDER BY ts DESC) AS rn FROM quotes) WHERE rn = 1;
            SELECT qty, bid FROM trades t LEFT JOIN latest FOR SYSTEM_TIME AS OF t.ts AS q ON t.symbol = q.symbol""")
                .publish("quotes", 2, "A", 20)
                .publish("quotes", 6, "A", 60)
                .publish("trades", 1, "A", 1)
                .publish("trades", 5, "A", 2)
                .publish("trades", 6, "A", 3)
                .finish()
                .expect("out", row(1, null), row(2, 20), row(3, 60));
    }

    @Test
    void aTemporalJoinByTheClockReadsTheTableAsItIs() {
        runAppendOnly("SELECT n, name FROM clicks c JOIN names FOR SYSTEM_TIME AS OF c.proc AS s ON c.page = s.symbol")
                .publish("clicks", "A", 1)
                .publish("names", "A", "old")
                .publish("clicks", "A", 2)
                .publish("names", "A", "new")
                .publish("clicks", "A", 3)
                .expect("out", row(2, "old"), row(3, "new"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UPPER(page)", "'A'"})
    void aTemporalJoinLooksUpAComputedKey(String key) {
        runAppendOnly("SELECT n, name FROM clicks c JOIN names FOR SYSTEM_TIME AS OF c.proc AS s ON s.symbol = " + key)
                .publish("names", "A", "this")
                .publish("names", "B", "other")
                .publish("clicks", "a", 1)
                .expect("out", row(1, "this"));
    }

    @Test
    void aTemporalJoinLooksUpALongInAnIntKey() {
        runAppendOnly(
                        "SELECT qty, most FROM trades t LEFT JOIN limits FOR SYSTEM_TIME AS OF PROCTIME() AS l ON t.qty = l.id")
                .publish("limits", 1, "A", 10)
                .publish("trades", 1, "A", 1)
                .publish("trades", 1, "A", (1L << 32) + 1)
                .expect("out", row(1, 10), row((1L << 32) + 1, null));
    }

    @Test
    void aCorrelatedSubqueryMayBeDistinct() {
        run("SELECT qty FROM trades t WHERE qty IN (SELECT DISTINCT bid FROM quotes q WHERE q.symbol = t.symbol)")
                .publish("quotes", 1, "A", 1)
                .publish("quotes", 1, "A", 1)
                .publish("quotes", 1, "B", 2)
                .publish("trades", 1, "A", 1)
                .publish("trades", 1, "A", 2)
                .expectTable("out", row(1));
    }

    @Test
    void filtersGoBelowAJoinSoThatItNeverHoldsTheirRows() {
        runAppendOnly("""
            CREATE VIEW joined AS SELECT qty, bid FROM trades t JOIN quotes q ON t.symbol = q.symbol;
            SELECT * FROM joined WHERE qty > 5 AND bid > 5""")
                .publish("trades", 1, "A", 1)
                .publish("quotes", 1, "A", 1)
                .expectNoState()
                .publish("trades", 1, "A", 6)
                .publish("quotes", 1, "A", 7)
                .expect("out", row(6, 7));
    }

    @Test
    void aDivisionMeetsOnlyTheRowsThatTheJoinAndHavingLetThrough() {
        run("""
            SELECT qty FROM trades t, quotes q WHERE t.symbol = q.symbol AND q.ts = t.ts AND 10 / qty > 1
            UNION ALL
            SELECT qty FROM (SELECT qty FROM trades GROUP BY qty HAVING SUM(qty) > 0) WHERE 10 / qty > 1""")
                .publish("trades", 1, "A", 0)
                .publish("trades", 1, "B", 2)
                .publish("quotes", 1, "B", 1)
                .expectTable("out", row(2), row(2));
        assertThat(pipeline.explain()).contains("interval join");
    }

    @Test
    void notInFollowsTheRulesForNull() {
        run("SELECT qty FROM trades WHERE qty NOT IN (SELECT most FROM limits)")
                .publish("trades", 1, "A", 1)
                .publish("trades", 1, "A", 2)
                .publish("trades", 1, "A", null)
                .expectTable("out", row(1), row(2), row(new Object[] {null}))
                .publish("limits", 1, "A", 1)
                .expectTable("out", row(2))
                .publish("limits", 2, "A", null)
                .expectTable("out")
                .delete("limits", 2, "A", null)
                .expectTable("out", row(2));
    }

    @Test
    void notInOfSeveralColumnsIsUnknownOnlyWhereTheOthersMatch() {
        run("SELECT symbol FROM trades WHERE (symbol, qty) NOT IN (SELECT symbol, most FROM limits)")
                .publish("trades", 1, "A", 1)
                .publish("trades", 1, "B", 1)
                .publish("limits", 1, "A", null)
                .expectTable("out", row("B"));
    }

    @Test
    void aSubqueryCanBeCorrelatedWithEitherSideOfAJoin() {
        runAppendOnly("""
            SELECT qty, bid FROM trades t JOIN quotes q ON t.symbol = q.symbol
            WHERE EXISTS (SELECT 1 FROM clicks c WHERE c.n = q.bid AND c.page = t.symbol)""")
                .publish("trades", 1, "A", 1)
                .publish("quotes", 1, "A", 1)
                .publish("quotes", 1, "A", 2)
                .publish("clicks", "A", 2)
                .expect("out", row(1, 2));
    }

    @Test
    void joinsUsingColumns() {
        run("SELECT symbol, name FROM trades LEFT JOIN names USING (symbol)")
                .publish("trades", 1, "A", 1)
                .expectTable("out", row("A", null))
                .publish("names", "A", "a")
                .expectTable("out", row("A", "a"));
    }
}
