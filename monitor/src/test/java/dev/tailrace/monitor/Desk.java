package dev.tailrace.monitor;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Expressions.col;

import dev.tailrace.core.io.Sink;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Windows;
import java.io.IOException;
import java.time.Duration;

/** A small job to watch: trades with a quantity above zero, counted in windows of ten seconds. */
final class Desk {
    static final String SYMBOL = "CONFIDENTIAL";
    static final String AWKWARD = "<img src=x onerror=\"document.title=1\">\\n}é</script>";

    private static final Schema TRADE =
            Schema.builder().timestamp("ts").string("symbol").int64("qty").build();

    private Desk() {}

    static Job start(JobOptions.Builder options) {
        return start("desk", "bars", (row, context) -> {}, options);
    }

    static Job start(String name, String window, Sink sink, JobOptions.Builder options) {
        Pipeline pipeline = Pipeline.named(name);
        pipeline.input("trades", TRADE, EventTime.of("ts"))
                .where(col("qty").gt(0))
                .named("traded")
                .onNewThread()
                .groupBy("symbol")
                .window(Windows.tumbling(Duration.ofSeconds(10)))
                .aggregate(count())
                .named(window)
                .output("chart");
        return pipeline.start(options.sink("chart", sink).build());
    }

    static void publish(Job job, long second, long qty) {
        Publisher trades = job.publisher("trades");
        trades.publish(trade(trades, second, qty));
    }

    static RowBuilder trade(Publisher publisher, long second, long qty) {
        return publisher
                .newRow()
                .set(TRADE.timestampField("ts"), second * 1_000_000_000L)
                .set(TRADE.stringField("symbol"), SYMBOL)
                .set(TRADE.int64Field("qty"), qty);
    }

    /** Five rows, of which the filter drops one and one is late. One window fires, and one stays open. */
    static void publishFive(Job job) {
        publish(job, 1, 100);
        publish(job, 2, 0);
        publish(job, 3, 100);
        publish(job, 15, 100);
        publish(job, 4, 100);
    }

    static Monitor watch(Job job) throws IOException {
        return Monitor.builder().port(0).start(job);
    }
}
