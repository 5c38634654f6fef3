package dev.tailrace.operators.internal.asof;

import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.time.Duration;
import java.util.List;

/**
 * The times at which a left row asks for a version, and how old that may be.
 *
 * @param horizons nanoseconds after the row's time, rising; none means zero alone, with no column to show it
 * @param strict whether a version at the very time is too late to match
 * @param tolerance the greatest age of a match, or {@link #ANY_AGE}
 */
public record Lookups(List<Long> horizons, boolean strict, long tolerance) {
    public static final long ANY_AGE = -1;
    public static final String HORIZON_COLUMN = "horizon";

    /** The columns that the join adds. */
    public Schema columns() {
        return (horizons.isEmpty() ? Schema.builder() : Schema.builder().int64(HORIZON_COLUMN)).build();
    }

    int count() {
        return Math.max(1, horizons.size());
    }

    long horizon(int index) {
        return horizons.isEmpty() ? 0 : horizons.get(index);
    }

    /** The time that a row asks about at one of the horizons. */
    long target(Row row, int index) {
        long horizon = horizon(index);
        return horizon < 0 ? Times.minus(Words.eventTime(row), -horizon) : Times.plus(Words.eventTime(row), horizon);
    }

    /** The last time at which a version may start and match this target. */
    long lastStart(long target) {
        return strict ? Times.minus(target, 1) : target;
    }

    /** The first target that a version of this time can match. */
    long firstTarget(long start) {
        return strict ? Times.plus(start, 1) : start;
    }

    boolean tolerates(long target, Row version) {
        return tolerance == ANY_AGE || Words.eventTime(version) >= Times.minus(target, tolerance);
    }

    /** How far behind the watermark a version can be asked for. */
    long reach() {
        return Times.plus(Math.max(0, -horizon(0)), strict ? 1 : 0);
    }

    long earliest(long watermark) {
        return Times.minus(watermark, reach());
    }

    /** The watermark from which a version of this time is too old for any row. */
    long expiry(long start) {
        return tolerance == ANY_AGE ? Times.END : Times.plus(Times.plus(Times.plus(start, tolerance), reach()), 1);
    }

    /**
     * The watermark of the results, which keep the time of their left row. It trails by the longest horizon whether or not a row
     * is waiting, so that parallel stages agree on it.
     */
    long held(long watermark) {
        return watermark == Times.END ? watermark : Times.minus(watermark, Math.max(0, horizon(count() - 1)));
    }

    String describe() {
        return (strict ? "before" : "at or before")
                + (tolerance == ANY_AGE ? "" : ", within " + format(tolerance))
                + (horizons.isEmpty()
                        ? ""
                        : ", at horizons "
                                + horizons.stream().map(Lookups::format).toList());
    }

    private static String format(long nanos) {
        return Durations.format(Duration.ofNanos(nanos));
    }
}
