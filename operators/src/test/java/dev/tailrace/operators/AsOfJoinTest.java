package dev.tailrace.operators;

import static dev.tailrace.operators.test.TestRow.row;
import static dev.tailrace.operators.test.TestRow.updateAfter;
import static dev.tailrace.operators.test.TestRow.updateBefore;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.test.TestJob;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class AsOfJoinTest {
    static final Schema TRADE = Schema.builder()
            .timestamp("ts")
            .column("symbol", DataType.STRING.nullable())
            .int64("id")
            .build();
    static final Schema QUOTE = Schema.builder()
            .timestamp("ts")
            .column("symbol", DataType.STRING.nullable())
            .string("note")
            .int64("bid")
            .build();

    private static final long SECOND = 1_000_000_000;
    private static final EventTime TIME = EventTime.of("ts").delay(Duration.ofNanos(10));
    private static final AsOfJoin BY_SYMBOL = Join.asOf("symbol").prefix("q_");

    private final Pipeline pipeline = Pipeline.named("asof");
    private final RowStream trades = pipeline.input("trades", TRADE, TIME);
    private final RowStream quotes = pipeline.input("quotes", QUOTE, TIME);

    @Test
    void theMatchDoesNotDependOnArrival() {
        bids(trades.join(quotes, BY_SYMBOL))
                .publish("quotes", 1, "A", "", 10)
                .publish("trades", 5, "A", 1)
                .publish("quotes", 6, "A", "", 60)
                .publish("quotes", 4, "A", "", 40)
                .watermark(5)
                .expectNothing("out")
                .watermark(6)
                .expect("out", row(1, 40))
                .watermark(9 * SECOND)
                .publish("trades", 9 * SECOND, "A", 2)
                .finish()
                .expect("out", row(2, 60))
                .expectNoState();
    }

    @Test
    void aKeyThatGetsOnlyQuotesAndGoesQuietKeepsJustItsNewest() {
        trades.join(quotes, BY_SYMBOL).named("join").select("id", "q_bid").output("out");
        TestJob job = TestJob.of(pipeline);
        for (int i = 0; i < 1_000; i++) {
            job.publish("quotes", i, "A", "", i);
        }
        assertThat(entries(job)).isGreaterThan(10);
        assertThat(entries(job.restore().watermark(2 * SECOND))).isOne();
        job.publish("trades", 2 * SECOND, "A", 1).finish().expect("out", row(1, 999));
    }

    @Test
    void aBusyKeyKeepsOnlyWhatItsHorizonsReach() {
        trades.join(quotes, BY_SYMBOL.horizons(Duration.ofNanos(-200)))
                .named("join")
                .output("out");
        TestJob job = TestJob.of(pipeline).idle("trades");
        for (int i = 0; i < 5_000; i++) {
            assertThat(entries(job.publish("quotes", i, "A", "", i))).isLessThan(20);
        }
    }

    @Test
    void beyondTheToleranceThereIsNoMatchAndThenNoState() {
        bids(trades.leftJoin(quotes, BY_SYMBOL.tolerance(Duration.ofSeconds(5))))
                .publish("quotes", 0, "A", "", 10)
                .watermark(5 * SECOND)
                .publish("trades", 5 * SECOND, "A", 1)
                .publish("trades", 5 * SECOND + 1, "A", 2)
                .watermark(5 * SECOND + 2)
                .expect("out", row(1, 10), row(2, null))
                .expectNoState();
    }

    @Test
    void eachHorizonLeavesWhenItPassesAndAWindowAfterLosesNone() {
        RowStream joined =
                trades.join(quotes, BY_SYMBOL.horizons(Duration.ofNanos(50), Duration.ZERO, Duration.ofNanos(-5)));
        joined.select("horizon", "q_bid").output("out");
        joined.groupBy()
                .window(Windows.tumbling(Duration.ofNanos(10)))
                .aggregate(Aggregates.count().as("n"))
                .select("window_start", "n")
                .output("counts");
        TestJob.of(pipeline)
                .restoringAfterEveryStep()
                .publish("quotes", 1, "A", "", 1)
                .publish("quotes", 20, "A", "", 2)
                .watermark(20)
                .publish("trades", 21, "A", 1)
                .expect("out", row(-5, 1))
                .watermark(22)
                .expect("out", row(0, 2))
                .publish("quotes", 71, "A", "", 3)
                .watermark(71)
                .expectNothing("out")
                .watermark(72)
                .expect("out", row(50, 3))
                .expectNothing("counts")
                .watermark(80)
                .expect("counts", row(20, 3));
    }

    @Test
    void lateRowsAndQuotesWithNoKeyAreCounted() {
        RowStream joined = trades.leftJoin(quotes, BY_SYMBOL).named("join");
        joined.lateRows().output("late trades");
        joined.lateRightRows().output("late quotes");
        TestJob job = bids(joined)
                .watermark(5)
                .publish("trades", 4, "A", 1)
                .expect("late trades", row(4, "A", 1))
                .publish("quotes", 4, "A", "", 9)
                .expect("late quotes", row(4, "A", "", 9))
                .publish("quotes", 5, null, "", 9)
                .publish("trades", 5, "A", 2)
                .finish()
                .expect("out", row(2, null));
        assertThat(job.metrics().operator("join").lateRows()).isEqualTo(2);
        assertThat(job.metrics().operator("join").skippedRows()).isOne();
    }

    @Test
    void aDeleteEndsValidityAtItsOwnStreamsWatermarkThoughTheOtherIsBehind() {
        bids(trades.leftJoin(quotes.upsertBy("symbol").retainForever(), BY_SYMBOL))
                .publish("quotes", 1, "A", "", 10)
                .publish("quotes", 5, "A", "", 50)
                .watermark("quotes", 8)
                .delete("quotes", 0, "A", "", 0)
                .publish("trades", 4, "A", 1)
                .publish("trades", 7, "A", 2)
                .publish("trades", 8, "A", 3)
                .watermark(2 * SECOND)
                .expect("out", row(1, 10), row(2, 50), row(3, null))
                .expectNoState();
    }

    @Test
    void aDeleteEndsEveryVersionWhateverTheirOrder() {
        bids(trades.leftJoin(quotes.upsertBy("symbol").retainForever(), BY_SYMBOL))
                .publish("quotes", 5, "A", "", 50)
                .publish("quotes", 1, "A", "", 10)
                .delete("quotes", 0, "A", "", 0)
                .publish("trades", 9, "A", 1)
                .finish()
                .expect("out", row(1, null));
    }

    @Test
    void anUpdateThatMovesARowEndsItsValidityUnderTheOldKey() {
        RowStream moving = quotes.upsertBy("symbol").retainForever();
        bids(trades.leftJoin(moving, BY_SYMBOL.key("id", "bid").keepBothKeys()))
                .publish("quotes", 1, "A", "", 1)
                .publish("quotes", 5, "A", "", 2)
                .publish("trades", 4, "A", 1)
                .publish("trades", 5, "A", 1)
                .publish("trades", 6, "A", 2)
                .finish()
                .expect("out", row(1, 1), row(1, null), row(2, 2));
    }

    @Test
    void aVersionOutOfOrderCorrectsOnlyItsInterval() {
        bids(trades.join(quotes, BY_SYMBOL.retracting()))
                .publish("quotes", 2, "A", "", 20)
                .publish("quotes", 7, "A", "", 70)
                .publish("trades", 1, "A", 1)
                .publish("trades", 3, "A", 3)
                .publish("trades", 5, "A", 5)
                .publish("trades", 7, "A", 7)
                .expect("out", row(3, 20), row(5, 20), row(7, 70))
                .publish("quotes", 4, "A", "", 40)
                .expect("out", updateBefore(5, 20), updateAfter(5, 40))
                .publish("quotes", 0, "A", "", 0)
                .expect("out", row(1, 0))
                .finish()
                .expectNothing("out")
                .expectNoState();
    }

    @Test
    void theImmediateFormTakesTheLatestSeenAndWaitsForNoQuote() {
        RowStream joined = trades.leftJoin(quotes, BY_SYMBOL.immediate().tolerance(Duration.ofNanos(50)));
        joined.groupBy()
                .window(Windows.tumbling(Duration.ofNanos(10)))
                .aggregate(Aggregates.count().as("n"))
                .select("n")
                .output("counts");
        bids(joined)
                .publish("trades", 1, "A", 1)
                .expect("out", row(1, null))
                .publish("quotes", 9, "A", "", 90)
                .publish("quotes", 8, "A", "", 80)
                .publish("trades", 2, "A", 2)
                .expect("out", row(2, 90))
                .publish("trades", 60, "A", 3)
                .expect("out", row(3, null))
                .expect("counts", row(2));
    }

    @Test
    void theImmediateFormFollowsATableThatHasNoEventTime() {
        RowStream table = pipeline.input("table", QUOTE).upsertBy("symbol").retainForever();
        quotes.output("unused");
        bids(trades.leftJoin(table, BY_SYMBOL.immediate()))
                .publish("table", 9, "A", "", 90)
                .publish("table", 8, "A", "", 80)
                .publish("trades", 1, "A", 1)
                .delete("table", 0, "A", "", 0)
                .publish("trades", 2, "A", 2)
                .expect("out", row(1, 80), row(2, null))
                .expectNoState();
    }

    @Test
    void mistakesAreRefusedWithTheirCure() {
        assertThatThrownBy(() -> trades.fullJoin(quotes, BY_SYMBOL)).hasMessageContaining("Use join or leftJoin");
        assertThatThrownBy(() -> trades.join(pipeline.input("untimed", QUOTE), BY_SYMBOL))
                .hasMessageContaining("right side of an as-of join needs event time");
        assertThatThrownBy(() -> trades.upsertBy("id").retainForever().join(quotes, BY_SYMBOL))
                .hasMessageContaining("needs an append-only stream");
        assertThatThrownBy(() -> trades.join(quotes.upsertBy("bid").retainForever(), BY_SYMBOL))
                .hasMessageContaining("several rows at once");
        assertThatThrownBy(() -> BY_SYMBOL.horizons()).hasMessageContaining("from 1 to 1000");
        assertThatThrownBy(() -> BY_SYMBOL.horizons(Duration.ZERO, Duration.ZERO))
                .hasMessageContaining("twice");
        assertThatThrownBy(() -> BY_SYMBOL.horizons(Duration.ofDays(-200_000))).hasMessageContaining("292 years");
        assertThatThrownBy(() -> BY_SYMBOL.tolerance(Duration.ofNanos(-1))).hasMessageContaining("tolerance is");
        assertThatThrownBy(() -> BY_SYMBOL.immediate().strictlyBefore()).hasMessageContaining("Use retracting()");
        assertThatThrownBy(() -> BY_SYMBOL.immediate().retracting()).hasMessageContaining("Choose one");
    }

    private TestJob bids(RowStream joined) {
        joined.select("id", "q_bid").output("out");
        return TestJob.of(pipeline).restoringAfterEveryStep();
    }

    private static long entries(TestJob job) {
        return job.metrics().operator("join").stateEntries();
    }
}
