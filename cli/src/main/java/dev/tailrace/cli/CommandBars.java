package dev.tailrace.cli;

import dev.tailrace.operators.Bars;
import java.math.RoundingMode;
import java.time.Duration;

/** The bars that both commands make. */
final class CommandBars {
    /** The one column that is rounded, and so is shown with all its decimals. */
    static final String VWAP = "vwap";

    private CommandBars() {}

    static Bars every(Duration window) {
        return Bars.every(window).roundVwap(10, RoundingMode.HALF_EVEN);
    }
}
