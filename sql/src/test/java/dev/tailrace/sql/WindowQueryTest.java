package dev.tailrace.sql;

import static dev.tailrace.operators.test.TestRow.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.operators.test.TestJob;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class WindowQueryTest extends QueryFixture {
    private static final String TOTALS =
            "SELECT window_start, window_end, SUM(qty) FROM TABLE(%s) GROUP BY window_start, window_end ";
    private static final String TUMBLE = "TUMBLE(TABLE trades, DESCRIPTOR(ts), 10ns)";

    @Test
    void tumblesWithAnOffsetAndNamedArguments() {
        runAppendOnly(TOTALS.formatted(
                        "TUMBLE(DATA => TABLE trades, SIZE => 10ns, `OFFSET` => 3ns, TIMECOL => DESCRIPTOR(ts))"))
                .publish("trades", 2, "A", 1)
                .publish("trades", 3, "A", 2)
                .watermark(12)
                .expect("out", row(-7, 3, 1))
                .watermark(13)
                .expect("out", row(3, 13, 2))
                .expectNoState();
    }

    @Test
    void hopsInSlicesEvenUnderAFilterOnItsBounds() {
        TestJob job = runAppendOnly(TOTALS.formatted("HOP(TABLE trades, DESCRIPTOR(ts), 1000ns, 100000ns, 1ns)")
                        + "HAVING window_end < TIMESTAMP '1970-01-01 00:00:00' + 2002ns")
                .publish("trades", 5, "A", 1);
        assertThat(pipeline.explain()).doesNotContain("assigns");
        assertThat(job.metrics().operators().stream()
                        .mapToLong(step -> step.stateEntries())
                        .sum())
                .as("entries for 100 windows")
                .isLessThan(5);
        job.finish().expect("out", row(-98_999, 1_001, 1), row(-97_999, 2_001, 1));
    }

    @Test
    void aFilterOnBoundsBeforeTheAggregateStillGivesFinalResults() {
        runAppendOnly("""
            SELECT window_end, SUM(qty) FROM TABLE(HOP(TABLE trades, DESCRIPTOR(ts), 1000ns, 2000ns))
            WHERE ts >= window_end - 1000ns GROUP BY window_start, window_end""")
                .publish("trades", 5, "A", 1)
                .publish("trades", 1_500, "A", 2)
                .watermark(1_000)
                .expect("out", row(1_000, 1))
                .watermark(3_000)
                .expect("out", row(2_000, 2))
                .expectNoState();
    }

    @Test
    void cumulates() {
        runAppendOnly(TOTALS.formatted("CUMULATE(TABLE trades, DESCRIPTOR(ts), 1000ns, 3000ns)"))
                .publish("trades", 5, "A", 1)
                .publish("trades", 2_500, "A", 2)
                .finish()
                .expect("out", row(0, 1_000, 1), row(0, 2_000, 1), row(0, 3_000, 3));
    }

    @Test
    void aSessionWithNoPartitionSpansAllKeys() {
        runAppendOnly(TOTALS.formatted("SESSION(TABLE trades, DESCRIPTOR(ts), 10ns)"))
                .publish("trades", 0, "A", 1)
                .publish("trades", 9, "B", 2)
                .publish("trades", 30, "A", 4)
                .finish()
                .expect("out", row(0, 19, 3), row(30, 40, 4));
    }

    @Test
    void aSessionGoesByItsPartitionWhichCanBeFiltered() {
        runAppendOnly("""
            SELECT symbol, window_end, COUNT(*) FROM TABLE(SESSION(TABLE trades PARTITION BY symbol, DESCRIPTOR(ts), 10ns))
            WHERE symbol <> 'C' GROUP BY symbol, window_start, window_end""")
                .publish("trades", 0, "A", 1)
                .publish("trades", 9, "B", 2)
                .publish("trades", 9, "C", 2)
                .finish()
                .expect("out", row("A", 10, 1), row("B", 19, 1));
    }

    @Test
    void cascadesThroughWindowTime() {
        runAppendOnly("""
            CREATE VIEW small (t, total) AS SELECT window_time, SUM(qty) FROM TABLE(%s) GROUP BY window_start, window_end, window_time;
            SELECT window_end, MAX(total) FROM TABLE(TUMBLE(TABLE small, DESCRIPTOR(t), 20ns)) GROUP BY window_start, window_end""".formatted(TUMBLE))
                .publish("trades", 1, "A", 4)
                .publish("trades", 11, "A", 2)
                .publish("trades", 19, "A", 3)
                .watermark(20)
                .expect("out", row(20, 5))
                .expectNoState();
    }

    @Test
    void aWindowAloneGivesARowForEach() {
        runAppendOnly(
                        "SELECT qty, window_start, window_time FROM TABLE(HOP(TABLE trades, DESCRIPTOR(ts), 1000ns, 2000ns))")
                .publish("trades", 1_500, "A", 4)
                .expectInAnyOrder("out", row(4, 0, 1_999), row(4, 1_000, 2_999));
    }

    @Test
    void windowsAUnion() {
        runAppendOnly(
                        TOTALS.formatted(
                                "TUMBLE((SELECT ts, qty FROM trades UNION ALL SELECT ts, bid FROM quotes), DESCRIPTOR(ts), 10ns)"))
                .publish("trades", 1, "A", 1)
                .publish("quotes", 2, "A", 2)
                .watermark(10)
                .expect("out", row(0, 10, 3));
    }

    @Test
    void windowsByTheClock() {
        runAppendOnly(
                        "SELECT page, COUNT(*) FROM TABLE(TUMBLE(TABLE clicks, DESCRIPTOR(proc), INTERVAL '1' SECOND)) GROUP BY page, window_start, window_end")
                .publish("clicks", "a", 1)
                .publish("clicks", "a", 1)
                .clock(Duration.ofMillis(999))
                .expectNothing("out")
                .clock(Duration.ofMillis(1))
                .expect("out", row("a", 2))
                .expectNoState();
    }

    @Test
    void emitsEarlyAndLate() {
        run(TOTALS.formatted(TUMBLE) + "EMIT EARLY EVERY 2 ROWS, LATE UNTIL 5ns")
                .publish("trades", 1, "A", 1)
                .expectNothing("out")
                .publish("trades", 2, "A", 2)
                .expect("out", row(0, 10, 3))
                .watermark(12)
                .publish("trades", 3, "A", 4)
                .expectTable("out", row(0, 10, 7))
                .watermark(15)
                .publish("trades", 3, "A", 8)
                .expectTable("out", row(0, 10, 7))
                .expectNoState();
    }

    @Test
    void emitsEarlyByTheClock() {
        run(TOTALS.formatted(TUMBLE) + "EMIT EARLY AFTER INTERVAL '1' SECOND")
                .publish("trades", 1, "A", 1)
                .expectNothing("out")
                .clock(Duration.ofSeconds(2))
                .expect("out", row(0, 10, 1));
    }

    @Test
    void ranksEachWindowOnceWhateverItsEndIsCalled() {
        runAppendOnly("""
            SELECT e, symbol, rn FROM (
              SELECT *, ROW_NUMBER() OVER (PARTITION BY s, e ORDER BY total DESC) AS rn FROM (
                SELECT window_start AS s, window_end AS e, symbol, MAX(total) AS total FROM (
                  SELECT window_start, window_end, symbol, SUM(qty) AS total FROM TABLE(%s) GROUP BY window_start, window_end, symbol, qty)
                GROUP BY window_start, window_end, symbol))
            WHERE rn <= 2""".formatted(TUMBLE))
                .publish("trades", 1, "A", 1)
                .publish("trades", 2, "B", 3)
                .publish("trades", 3, "C", 2)
                .watermark(10)
                .expect("out", row(10, "B", 1), row(10, "C", 2))
                .expectNoState();
    }

    @Test
    void deduplicatesEachWindowOnce() {
        runAppendOnly("""
            SELECT qty FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end, symbol ORDER BY ts DESC) AS rn FROM TABLE(%s))
            WHERE rn = 1""".formatted(TUMBLE))
                .publish("trades", 2, "A", 2)
                .publish("trades", 3, "A", 3)
                .publish("trades", 1, "A", 1)
                .watermark(10)
                .expect("out", row(3))
                .expectNoState();
    }
}
