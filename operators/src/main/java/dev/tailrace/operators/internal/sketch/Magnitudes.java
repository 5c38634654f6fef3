package dev.tailrace.operators.internal.sketch;

import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.math.Floats;
import dev.tailrace.operators.internal.math.Int128;

/**
 * Turns numbers of every type into <em>keys</em>, and back. A key is the bits of a float64, complemented if it is
 * negative, so that keys sort as their numbers do, with NaN last. An exact number is taken unscaled and cut towards
 * zero at 53 bits, so that what comes back always fits its type.
 */
final class Magnitudes {
    static final int FRACTION_BITS = 52;

    private static final long LEADING_ONE = 1L << FRACTION_BITS;
    private static final long INFINITY = Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);

    private Magnitudes() {}

    static long ofFloat(long word) {
        long bits = Double.doubleToLongBits(Floats.value(word) + 0.0);
        return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }

    static long toFloat(long key) {
        return key < 0 ? key ^ Long.MAX_VALUE : key;
    }

    static long ofExact(long high, long low) {
        return high < 0 ? ~ofUnsigned(Int128.negateHigh(high, low), -low) : ofUnsigned(high, low);
    }

    /** Drops any fraction. Returns the low word, and leaves the high one in the registers. */
    static long toExact(long key, Registers registers) {
        long bits = key < 0 ? ~key : key;
        long digits = (bits & (LEADING_ONE - 1)) | LEADING_ONE;
        int up = (int) (bits >>> FRACTION_BITS) - Double.MAX_EXPONENT - FRACTION_BITS;
        long low = up < -FRACTION_BITS || up >= Long.SIZE ? 0 : up < 0 ? digits >>> -up : digits << up;
        long high = up <= 0 ? 0 : up < Long.SIZE ? digits >>> -up : digits << up;
        registers.high = key < 0 ? Int128.negateHigh(high, low) : high;
        return key < 0 ? -low : low;
    }

    /** The key that stands for all those with these leading bits. Zero, the infinities and NaN stand for themselves. */
    static long middle(long bucket, int shift) {
        long start = (bucket < 0 ? ~bucket : bucket) << shift;
        long middle = start == 0 || start >= INFINITY ? start : start + (1L << shift >>> 1);
        return bucket < 0 ? ~middle : middle;
    }

    private static long ofUnsigned(long high, long low) {
        if ((high | low) == 0) {
            return 0;
        }
        int zeros = Long.numberOfLeadingZeros(high != 0 ? high : low);
        long leading = high != 0 ? high << zeros | low >>> 1 >>> (63 - zeros) : low << zeros;
        long exponent = Double.MAX_EXPONENT + (high != 0 ? 127L : 63L) - zeros;
        return exponent << FRACTION_BITS | leading << 1 >>> (Long.SIZE - FRACTION_BITS);
    }
}
