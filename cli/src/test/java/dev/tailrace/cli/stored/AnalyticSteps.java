package dev.tailrace.cli.stored;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.col;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.tailrace.operators.Approximate;
import dev.tailrace.operators.GroupedStream;
import dev.tailrace.operators.Keep;
import dev.tailrace.operators.OrderBook;
import dev.tailrace.operators.Rolling;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.TableSink;
import dev.tailrace.operators.TopN;
import dev.tailrace.operators.Windows;
import java.util.List;

/** Rolling aggregates, rankings, deduplication, the order book, and the sinks that keep rows. */
final class AnalyticSteps {
    private AnalyticSteps() {}

    static void declare(StoredJob job) {
        RowStream trades = job.market.trades.select("symbol", "id", "price", "qty", "note");
        rolling(job, trades.groupBy("symbol"));
        rankings(job, trades);
        book(job);
        sinks(job, trades);

        job.output("first", trades.groupBy("symbol", "price").deduplicate(Keep.first()));
        job.output(
                "arrived",
                trades.groupBy("price").deduplicate(Keep.first().byArrival().timeToLive(ofSeconds(1))));
        job.output("last", trades.groupBy("qty").deduplicate(Keep.last().timeToLive(ofSeconds(1))));
        job.output("in_order", job.market.trades.groupBy().inEventTimeOrder());
    }

    private static void rolling(StoredJob job, GroupedStream trades) {
        job.output(
                "range",
                trades.rolling(
                        Rolling.range(ofSeconds(2)),
                        sum("qty"),
                        max("price"),
                        Rolling.lag("price").as("previous"),
                        Rolling.lag(col("note"), 3).as("old_note"),
                        Rolling.ema(col("price"), 0.25).as("by_weight"),
                        Rolling.ema(col("price"), ofSeconds(1)).as("by_age")));
        job.output("merged", trades.rolling(Rolling.lastRows(6), Approximate.countDistinct("qty"), count()));
        job.output("rows", trades.rolling(Rolling.lastRows(3).byArrival().timeToLive(ofSeconds(1)), sum("price")));
        job.output("all_time", trades.rolling(Rolling.allTime(), sum("id")));
    }

    private static void rankings(StoredJob job, RowStream trades) {
        TopN best = TopN.of(3).descending("qty").ascending("note");
        Windows windows = Windows.tumbling(ofSeconds(2));
        job.output("top", trades.groupBy("symbol").top(best.rankAs("place")));
        job.output(
                "top_orders",
                job.market
                        .orders
                        .select("symbol", "qty", "note")
                        .groupBy("symbol")
                        .top(best));
        job.output("window_top", trades.groupBy("symbol").window(windows).top(best.rankAs("in_window")));
        job.output(
                "per_window",
                trades.assignWindows(windows)
                        .groupBy("window_start", "window_end")
                        .topPerWindow(best));
    }

    private static void book(StoredJob job) {
        OrderBook.Streams book = OrderBook.levels(3)
                .id("id")
                .side("buy", "true", "false")
                .price("price")
                .size("qty")
                .action("action")
                .on(OrderBook.Action.ADD, "A")
                .on(OrderBook.Action.DELETE, "D")
                .on(OrderBook.Action.EXECUTE, "E")
                .on(OrderBook.Action.CLEAR, "C")
                .from(job.market.events.groupBy("symbol"));
        job.output("levels", book.quotes());
        job.output("executions", book.executions());
    }

    private static void sinks(StoredJob job, RowStream trades) {
        RowStream totals = trades.groupBy("price").aggregate(sum("qty"));
        List<String> complete = job.results.of("complete");
        totals.output("complete");
        job.options.sink(
                "complete", Sinks.complete(ofSeconds(1), rows -> rows.forEach(row -> complete.add(Results.text(row)))));

        List<String> batches = job.results.of("batches");
        trades.output("batches");
        job.options.sink("batches", Sinks.batches(9, ofMillis(2_500), batch -> {
            for (int i = 0; i < batch.size(); i++) {
                batches.add(batch.id().epoch() + "." + batch.id().sequence() + " " + Results.text(batch.row(i)));
            }
        }));

        TableSink table = Sinks.table("id");
        trades.output("table");
        job.options.sink("table", table);
        job.atEnd =
                () -> table.snapshot().forEach(row -> job.results.of("table").add(Results.text(row)));
    }
}
