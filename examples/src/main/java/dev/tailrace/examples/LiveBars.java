package dev.tailrace.examples;

import static dev.tailrace.operators.Aggregates.first;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.vwap;
import static dev.tailrace.operators.Expressions.col;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.Windows;

/** One-second bars from trades that a service publishes. The README shows the body of {@link #main}. */
public final class LiveBars {
    private LiveBars() {}

    public static void main(String[] args) {
        Schema trade = Schema.builder()
                .timestamp("ts")
                .string("symbol")
                .decimal("price", 2)
                .int64("qty")
                .build();
        TimestampField ts = trade.timestampField("ts");
        StringField symbol = trade.stringField("symbol");
        DecimalField price = trade.decimalField("price");
        Int64Field qty = trade.int64Field("qty");

        Pipeline pipeline = Pipeline.named("bars");
        pipeline.input("trades", trade, EventTime.of("ts").delay(ofMillis(50)))
                .where(col("qty").gt(0))
                .groupBy("symbol")
                .window(Windows.tumbling(ofSeconds(1)))
                .aggregate(first("price").as("open"), max("price").as("high"), vwap("price", "qty"))
                .to(Sinks.console());

        try (Job job = pipeline.start()) {
            Publisher trades = job.publisher("trades");
            RowBuilder row = trades.newRow(); // Reused for every trade.
            long nanos = 1_800_000_000_000_000_000L;
            trades.publish(
                    row.set(ts, nanos).set(symbol, "AAPL").set(price, 18941, 2).set(qty, 100)); // 189.41
            trades.publish(row.set(ts, nanos + 1)
                    .set(symbol, "AAPL")
                    .set(price, 18945, 2)
                    .set(qty, 300));
            job.finish();
        }
    }
}
