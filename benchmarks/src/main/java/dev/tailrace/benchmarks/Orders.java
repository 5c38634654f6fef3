package dev.tailrace.benchmarks;

import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.sum;
import static java.time.Duration.ofMillis;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.Windows;
import java.time.Duration;

/** A window for each order. Every row of the feed has an id of its own, so each adds a key. */
final class Orders {
    static final String OPERATOR = "orders";

    interface Receiver {
        void order(long id, long volume, long high);
    }

    private Orders() {}

    static Pipeline pipeline(Duration window, Receiver receiver, boolean stored) {
        Pipeline pipeline = Pipeline.named("orders");
        RowStream orders = pipeline.input(
                        "trades", Pipelines.TRADE, EventTime.of("ts").delay(ofMillis(Workload.WATERMARK_DELAY_MS)))
                .groupBy("id")
                .window(Windows.tumbling(window))
                .aggregate(sum("qty").as("volume"), max("price").as("high"))
                .named(OPERATOR);
        if (stored) {
            orders.output(Pipelines.STORE);
        }
        Int64Field id = orders.schema().int64Field("id");
        Int64Field volume = orders.schema().int64Field("volume");
        DecimalField high = orders.schema().decimalField("high");
        orders.to(Sinks.forEach(row -> receiver.order(row.get(id), row.get(volume), row.get(high, Pipelines.SCALE))));
        return pipeline;
    }
}
