package dev.tailrace.cli;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.first;
import static dev.tailrace.operators.Aggregates.last;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.min;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Aggregates.vwap;

import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Windows;
import java.math.RoundingMode;
import java.time.Duration;

/** The pipeline step that both commands share. */
final class Bars {
    /** The one column that is rounded, and so is shown with all its decimals. */
    static final String VWAP = "vwap";

    private Bars() {}

    /** Turns rows with a {@code symbol}, {@code price} and {@code qty} into a bar for each symbol and window. */
    static RowStream of(RowStream trades, Duration window) {
        return trades.groupBy("symbol")
                .window(Windows.tumbling(window))
                .aggregate(
                        first("price").as("open"),
                        max("price").as("high"),
                        min("price").as("low"),
                        last("price").as("close"),
                        sum("qty").as("volume"),
                        vwap("price", "qty").rounded(10, RoundingMode.HALF_EVEN).as(VWAP),
                        count().as("trades"));
    }
}
