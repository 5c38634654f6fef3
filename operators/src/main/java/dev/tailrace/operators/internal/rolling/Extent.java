package dev.tailrace.operators.internal.rolling;

import dev.tailrace.core.internal.time.Durations;
import java.time.Duration;

/**
 * How far back a frame reaches.
 *
 * @param rows the most rows in it, or {@link #ALL}
 * @param nanos the greatest age of a row in it, or {@link #ALL}
 * @param peers whether it also has the later rows of equal time
 */
public record Extent(long rows, long nanos, boolean peers) {
    public static final long ALL = Long.MAX_VALUE;

    public boolean isRange() {
        return nanos != ALL;
    }

    boolean slides() {
        return rows != ALL || isRange();
    }

    @Override
    public String toString() {
        if (isRange()) {
            return "the last " + Durations.format(Duration.ofNanos(nanos));
        }
        return rows != ALL ? "the last " + rows + " rows" : peers ? "all time so far" : "all rows so far";
    }
}
