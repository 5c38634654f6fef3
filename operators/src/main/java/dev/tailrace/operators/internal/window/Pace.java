package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.time.Times;

/**
 * When a window that has something new gives a pane. Exactly one of the three is set.
 *
 * @param rows once this many are waiting
 * @param delay this long after the first of them came, by the clock; or -1
 * @param period at the next multiple of this, by the clock
 */
public record Pace(long rows, long delay, long period) {
    public static Pace rows(long count) {
        return new Pace(count, -1, 0);
    }

    boolean byClock() {
        return rows == 0;
    }

    long deadline(long now) {
        return period == 0 ? Times.plus(now, delay) : Steps.time(Math.floorDiv(now, period), period, period);
    }

    @Override
    public String toString() {
        if (byClock()) {
            return period == 0 ? Steps.format(delay) + " after a row" : "every " + Steps.format(period);
        }
        return rows == 1 ? "on every row" : "every " + rows + " rows";
    }
}
