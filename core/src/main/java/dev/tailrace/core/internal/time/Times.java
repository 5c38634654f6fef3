package dev.tailrace.core.internal.time;

/** The two ends of time, and arithmetic that stops at them. */
public final class Times {
    /** The watermark before any row, and the event time of a row that has none. */
    public static final long START = Long.MIN_VALUE;
    /** The watermark once the input has ended. */
    public static final long END = Long.MAX_VALUE;

    private Times() {}

    /** Subtracts a duration that is not negative. */
    public static long minus(long time, long nanos) {
        long result = time - nanos;
        return result > time ? START : result;
    }

    /** Adds a duration that is not negative. */
    public static long plus(long time, long nanos) {
        long result = time + nanos;
        return result < time ? END : result;
    }

    /** Rounds down to a multiple of a unit. The two ends stay as they are, as does any time if the unit is 0. */
    public static long floor(long time, long unit) {
        return unit <= 1 || time == END ? time : minus(time, Math.floorMod(time, unit));
    }
}
