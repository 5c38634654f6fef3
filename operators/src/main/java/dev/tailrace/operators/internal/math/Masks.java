package dev.tailrace.operators.internal.math;

/** Choices made with masks, for data on which a branch would often be mispredicted. */
public final class Masks {
    private Masks() {}

    /** All ones if {@code left < right}, else zero. */
    public static long less(long left, long right) {
        long difference = left - right;
        long overflow = (left ^ right) & (difference ^ left);
        return (difference ^ overflow) >> 63;
    }

    public static long choose(long mask, long ifSet, long ifClear) {
        return ifClear ^ ((ifSet ^ ifClear) & mask);
    }
}
