package dev.tailrace.operators.internal.math;

import dev.tailrace.core.internal.words.Decimals;

/** Pieces of arithmetic on signed 128-bit integers that are held as two words. */
public final class Int128 {
    private static final long HIGH_OF_TOO_MANY_DIGITS = Decimals.powerHigh(Decimals.WIDE_DIGITS);

    private Int128() {}

    /** The carry, 0 or 1, out of an addition of two words (and perhaps an earlier carry) that gave {@code sum}. */
    public static long carry(long left, long right, long sum) {
        return ((left & right) | ((left | right) & ~sum)) >>> 63;
    }

    /** The high word of the negation. Its low word is {@code -low}. */
    public static long negateHigh(long high, long low) {
        return low == 0 ? -high : ~high;
    }

    public static boolean fitsWord(long high, long low) {
        return high == low >> 63;
    }

    /**
     * Whether the value has at most 38 digits. A sum of two such values that wraps around lands outside that range, so
     * this one check finds it too.
     */
    public static boolean fitsDecimal(long high, long low) {
        return (high < HIGH_OF_TOO_MANY_DIGITS && high > -HIGH_OF_TOO_MANY_DIGITS)
                || Decimals.fits(high, low, Decimals.WIDE_DIGITS);
    }
}
