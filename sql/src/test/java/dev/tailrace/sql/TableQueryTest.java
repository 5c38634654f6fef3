package dev.tailrace.sql;

import static dev.tailrace.operators.test.TestRow.delete;
import static dev.tailrace.operators.test.TestRow.row;
import static dev.tailrace.operators.test.TestRow.updateAfter;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Aggregates;
import dev.tailrace.operators.Expressions;
import dev.tailrace.operators.Windows;
import dev.tailrace.operators.test.TestJob;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Aggregates, rankings and keys, and the way to and from the Java API. */
class TableQueryTest extends QueryFixture {
    @Test
    void aggregatesAnAggregate() {
        run("WITH totals AS (SELECT symbol, SUM(qty) AS total FROM trades GROUP BY symbol HAVING SUM(qty) < 10) SELECT MAX(total), COUNT(DISTINCT total) FILTER (WHERE total > 1) FROM totals")
                .expectNothing("out")
                .publish("trades", 1, "A", 5)
                .publish("trades", 1, "B", 1)
                .expectTable("out", row(5, 1))
                .publish("trades", 1, "A", 5)
                .expectTable("out", row(1, 0));
    }

    @Test
    void distinctOfAnAppendOnlyStreamGivesEachRowOnce() {
        runAppendOnly("SELECT DISTINCT symbol FROM trades")
                .publish("trades", 1, "A", 1)
                .publish("trades", 2, "A", 2)
                .publish("trades", 2, null, 2)
                .expect("out", row("A"), row(new Object[] {null}));
    }

    @ParameterizedTest
    @CsvSource({
        "qty, null",
        "qty DESC, two",
        "qty NULLS LAST, one",
        "qty DESC NULLS FIRST, null",
        "qty DESC NULLS LAST, two"
    })
    void nullIsLowestUnlessPlaced(String order, String best) {
        run("SELECT symbol FROM (SELECT *, ROW_NUMBER() OVER (ORDER BY %s) AS rn FROM trades) WHERE rn = 1"
                        .formatted(order))
                .publish("trades", 1, "one", 1)
                .publish("trades", 1, "null", null)
                .publish("trades", 1, "two", 2)
                .expectTable("out", row(best));
    }

    @Test
    void aTopWhoseRankIsNotReadSaysNothingOfRowsThatOnlyMove() {
        run("SELECT qty FROM (SELECT *, ROW_NUMBER() OVER (ORDER BY qty DESC) AS rn FROM trades) WHERE rn <= 3")
                .publish("trades", 1, "A", 1)
                .publish("trades", 1, "A", 2)
                .expect("out", row(1), row(2));
    }

    @Test
    void keepsTheFirstByEventTime() {
        runAppendOnly(
                        "SELECT qty FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY symbol ORDER BY ts) AS rn FROM trades) WHERE rn = 1")
                .publish("trades", 2, "A", 2)
                .publish("trades", 1, "A", 1)
                .watermark(3)
                .expect("out", row(1));
    }

    @Test
    void keepsTheFirstToArrive() {
        runAppendOnly(
                        "SELECT n FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY page ORDER BY proc) AS rn FROM clicks) WHERE rn = 1")
                .publish("clicks", "a", 2)
                .publish("clicks", "a", 1)
                .expect("out", row(2));
    }

    @Test
    void keepsTheLastToArrive() {
        run("SELECT symbol, qty FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY symbol ORDER BY PROCTIME() DESC) AS rn FROM trades) WHERE rn = 1")
                .mode("out", OutputMode.UPDATE)
                .publish("trades", 2, "A", 2)
                .publish("trades", 1, "A", 1)
                .expect("out", row("A", 2), updateAfter("A", 1));
    }

    @Test
    void rollsOverRowsAndRanges() {
        runAppendOnly("""
            SELECT SUM(qty) OVER (ORDER BY ts ROWS 1 PRECEDING), SUM(qty) OVER (ORDER BY ts RANGE 5ns PRECEDING),
                   SUM(qty) OVER (ORDER BY ts ROWS UNBOUNDED PRECEDING), SUM(qty) OVER (ORDER BY ts),
                   LAG(qty, 2, -1) OVER (ORDER BY ts), ROW_NUMBER() OVER (ORDER BY ts) FROM trades""")
                .publish("trades", 9, "A", 2)
                .publish("trades", 1, "A", 1)
                .publish("trades", 9, "A", 4)
                .watermark(10)
                .expect("out", row(1, 1, 1, 1, -1, 1), row(3, 6, 3, 7, -1, 2), row(6, 6, 7, 7, 1, 3));
    }

    @Test
    void rollsInTheOrderOfArrival() {
        runAppendOnly("SELECT SUM(n) OVER (PARTITION BY page ORDER BY proc ROWS 1 PRECEDING) FROM clicks")
                .publish("clicks", "a", 1)
                .publish("clicks", "a", 2)
                .publish("clicks", "a", 4)
                .expect("out", row(1), row(3), row(6));
    }

    @Test
    void aFilterThatNothingPassesGivesNoRows() {
        runAppendOnly("SELECT * FROM (SELECT qty + 1 AS more FROM trades) WHERE FALSE")
                .publish("trades", 1, "A", 1)
                .finish()
                .expectNothing("out");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        id | SELECT most + 1 AS more, id FROM limits WHERE most > 0
        k  | SELECT n + 1 AS k, COUNT(*) FROM clicks GROUP BY n + 1
        k  | SELECT 1.5 * n AS k, AVG(n) FROM clicks GROUP BY 1.5 * n
        id | SELECT id, name FROM limits l LEFT JOIN names n ON l.symbol = n.symbol
        k  | SELECT n.symbol AS k, total FROM (SELECT symbol, SUM(qty) AS total FROM trades GROUP BY symbol) t JOIN names n ON t.symbol = n.symbol
        k  | SELECT t.symbol AS k, name FROM (SELECT symbol, SUM(qty) AS total FROM trades GROUP BY symbol) t JOIN names n ON t.symbol = n.symbol
        id | SELECT id FROM limits WHERE symbol IN (SELECT symbol FROM trades)
        id | SELECT id FROM limits l JOIN (SELECT DISTINCT symbol FROM trades) t ON l.symbol = t.symbol
        rn | SELECT rn, qty FROM (SELECT *, ROW_NUMBER() OVER (ORDER BY qty) AS rn FROM trades) WHERE rn <= 3
        """)
    void theKeySurvives(String key, String query) {
        assertThat(plan(query).key()).contains(List.of(key));
    }

    @Test
    void theKeySurvivesATableThatWidensIt() {
        sql.execute("CREATE TABLE wide (id BIGINT, most BIGINT); INSERT INTO wide SELECT id, most FROM limits");
        TestJob.of(pipeline)
                .mode("wide", OutputMode.UPDATE)
                .restoringAfterEveryStep()
                .publish("limits", 1, "A", 5)
                .publish("limits", 1, "A", 6)
                .delete("limits", 1, "A", 6)
                .expect("wide", row(1, 5), updateAfter(1, 6), delete(1, 6));
    }

    @Test
    void readsAStreamOfThePipelineAndGivesOneBack() {
        Schema fill = Schema.builder().timestamp("at").int64("size").build();
        sql.stream(
                "fills",
                pipeline.input("in", fill, EventTime.of("at"))
                        .where(Expressions.col("size").gt(0)),
                "at");
        plan("SELECT SUM(size) AS total FROM TABLE(TUMBLE(TABLE fills, DESCRIPTOR(`at`), 10ns)) GROUP BY window_start, window_end")
                .groupBy()
                .window(Windows.tumbling(Duration.ofNanos(20)))
                .aggregate(Aggregates.max("total").as("most"))
                .output("out");
        TestJob.of(pipeline)
                .restoringAfterEveryStep()
                .publish("in", 1, 2)
                .publish("in", 2, -9)
                .publish("in", 3, 3)
                .publish("in", 11, 4)
                .watermark(20)
                .expect("out", row(0, 20, 5));
    }

    @Test
    void theLatestRowsByTheClockAreTheLastToArriveWithinATick() {
        run("SELECT n, rn FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY page ORDER BY proc DESC) AS rn FROM clicks) WHERE rn <= 2")
                .publish("clicks", "A", 1)
                .publish("clicks", "A", 2)
                .publish("clicks", "B", 3)
                .publish("clicks", "A", 4)
                .expectTable("out", row(4, 1), row(2, 2), row(3, 1));
    }

    @Test
    void lagTakesADefaultOfAWiderType() {
        runAppendOnly("SELECT LAG(n, 1, 0.5) OVER (ORDER BY proc) FROM clicks")
                .publish("clicks", "A", 1)
                .publish("clicks", "A", 2)
                .expect("out", row(new BigDecimal("0.5")), row(new BigDecimal("1.0")));
    }
}
