package dev.tailrace.benchmarks.jmh;

import static dev.tailrace.operators.Aggregates.first;
import static dev.tailrace.operators.Aggregates.last;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.min;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Aggregates.vwap;
import static java.time.Duration.ofSeconds;

import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Windows;

/** A row into a one-second bar, with a new watermark after every row and its share of the firing. */
public class WindowBenchmark extends JobBenchmark {
    @Override
    RowStream steps(RowStream quotes) {
        return quotes.groupBy("symbol")
                .window(Windows.tumbling(ofSeconds(1)))
                .aggregate(first("price"), max("price"), min("price"), last("price"), sum("qty"), vwap("price", "qty"));
    }
}
