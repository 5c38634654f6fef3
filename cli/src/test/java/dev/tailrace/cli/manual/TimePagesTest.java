package dev.tailrace.cli.manual;

import static dev.tailrace.cli.manual.Desk.MINUTE;
import static dev.tailrace.cli.manual.Desk.SECOND;
import static dev.tailrace.cli.manual.Desk.TIME;
import static dev.tailrace.cli.manual.Desk.TRADE;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Aggregates.vwap;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.test.TestRow.*;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;

import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Accumulation;
import dev.tailrace.operators.Bars;
import dev.tailrace.operators.Firing;
import dev.tailrace.operators.Keep;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Rolling;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.TopN;
import dev.tailrace.operators.Trigger;
import dev.tailrace.operators.Windows;
import dev.tailrace.operators.test.TestJob;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** Windows, bars, row-wise analytics and the test kit. */
class TimePagesTest {
    private final Pipeline pipeline = Pipeline.named("page");

    record Fill(Instant ts, String account, long qty) {}

    /** The five rows of the page's picture, and the last column of its table. */
    @Test
    void theWorkedCaseOfPanes() {
        RowStream clicks = pipeline.input(
                "clicks",
                Schema.builder().timestamp("ts").string("user").int64("points").build(),
                TIME);
        RowStream panes = clicks.groupBy("user")
                .window(Windows.tumbling(ofMinutes(2))
                        .trigger(Trigger.atWatermark().early(Firing.every(ofMinutes(1))))
                        .allowLateness(ofMinutes(1))
                        .accumulation(Accumulation.RETRACTING))
                .aggregate(sum("points"));
        panes.select("sum_points").output("out");
        panes.lateRows().select("points").output("late");
        TestJob.of(pipeline)
                .startingAt(68 * SECOND)
                .publish("clicks", 24 * SECOND, "u", 5)
                .publish("clicks", 72 * SECOND, "u", 7)
                .clock(2 * MINUTE + SECOND)
                .expect("out", row(12))
                .publish("clicks", 102 * SECOND, "u", 3)
                .watermark(2 * MINUTE)
                .expect("out", updateBefore(12), updateAfter(15))
                .publish("clicks", 42 * SECOND, "u", 4)
                .expect("out", updateBefore(15), updateAfter(19))
                .watermark(3 * MINUTE)
                .publish("clicks", 84 * SECOND, "u", 9)
                .expectNothing("out")
                .expect("late", row(9));
    }

    @Test
    void barsAndTheirRollUp() {
        RowStream trades = pipeline.input("trades", TRADE, TIME);
        RowStream seconds = Bars.every(ofSeconds(1))
                .allowLateness(ofMinutes(15))
                .fillGaps(ofMinutes(5))
                .withTurnover()
                .from(trades.groupBy("symbol"));
        RowStream minutes = Bars.every(ofMinutes(1)).rollUp(seconds.groupBy("symbol"));
        minutes.select("open", "close", "volume", "vwap").output("out");
        twoTrades().expectTable("out", row("10", "14", 400, "11"));
    }

    @Test
    void rollingAggregates() {
        RowStream trades = pipeline.input("trades", TRADE, TIME);
        RowStream rolled = trades.groupBy("symbol")
                .rolling(
                        Rolling.range(ofMinutes(5)),
                        vwap("price", "qty").as("vwap"),
                        max("price").as("high"),
                        Rolling.lag("price").as("previous"),
                        Rolling.ema(col("price"), ofSeconds(30)).as("trend"));
        rolled.select("vwap", "high", "previous").output("out");
        twoTrades().expect("out", row("10", "10", null), row("11", "14", "10"));
    }

    @Test
    void aContinuousTop() {
        RowStream trades = pipeline.input(
                "trades",
                Schema.builder().string("venue").string("symbol").int64("qty").build());
        TopN best = best();
        RowStream top = trades.groupBy("venue", "symbol")
                .aggregate(sum("qty").as("volume"))
                .groupBy("venue")
                .top(best);
        top.select("symbol", "rank").output("out");
        TestJob.of(pipeline)
                .publish("trades", "X", "A", 1)
                .publish("trades", "X", "B", 2)
                .expectTable("out", row("B", 1), row("A", 2));
    }

    @Test
    void aTopForEachWindow() {
        RowStream trades = pipeline.input("trades", TRADE, TIME);
        TopN best = best();
        RowStream largest = trades.groupBy("symbol")
                .window(Windows.tumbling(ofMinutes(1)))
                .top(TopN.of(5).descending("qty"));

        RowStream busiest = trades.groupBy("symbol")
                .window(Windows.tumbling(ofMinutes(1)))
                .aggregate(sum("qty").as("volume"))
                .groupBy("window_start", "window_end")
                .topPerWindow(best);
        largest.select("qty").output("largest");
        busiest.select("symbol", "volume", "rank").output("busiest");
        twoTrades().expect("largest", row(300), row(100)).expect("busiest", row("A", 400, 1));
    }

    @Test
    void deduplication() {
        RowStream orders = pipeline.input(
                "orders", Schema.builder().timestamp("ts").int64("order_id").build(), TIME);
        RowStream once =
                orders.groupBy("order_id").deduplicate(Keep.first().byArrival().timeToLive(ofHours(1)));
        once.output("out");
        TestJob.of(pipeline).publish("orders", 0, 7).publish("orders", 1, 7).expect("out", row(0, 7));
    }

    @Test
    void theTestKit() {
        pipeline.input("fills", Schema.of(Fill.class), TIME)
                .groupBy("account")
                .window(Windows.tumbling(ofNanos(10)))
                .aggregate(sum("qty"))
                .select("account", "sum_qty")
                .output("totals");
        TestJob.of(pipeline)
                .restoringAfterEveryStep()
                .publish("fills", new Fill(Instant.EPOCH, "a", 1))
                .publish("fills", 1, "a", 2)
                .watermark(9)
                .expectNothing("totals")
                .watermark(10)
                .expect("totals", row("a", 3))
                .expectNoState();
    }

    private static TopN best() {
        TopN best = TopN.of(3).descending("volume").ascending("symbol").rankAs("rank");
        return best;
    }

    private TestJob twoTrades() {
        return TestJob.of(pipeline)
                .publish("trades", 0, "A", "10", 300)
                .publish("trades", 2 * SECOND, "A", "14", 100)
                .finish();
    }
}
