package dev.tailrace.core.internal.words;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Powers of ten, and exact changes of scale between 64-bit and 128-bit unscaled values. */
public final class Decimals {
    /** The most digits in one word. */
    public static final int NARROW_DIGITS = 18;
    /** The most digits in two words. */
    public static final int WIDE_DIGITS = 38;

    private static final long[] POWER_LOW = new long[WIDE_DIGITS + 1];
    private static final long[] POWER_HIGH = new long[WIDE_DIGITS + 1];
    /** The inverse of each power of five, modulo 2^64. */
    private static final long[] INVERSE_OF_FIVE = new long[WIDE_DIGITS + 1];

    static {
        for (int i = 0; i <= WIDE_DIGITS; i++) {
            BigInteger power = BigInteger.TEN.pow(i);
            POWER_LOW[i] = power.longValue();
            POWER_HIGH[i] = power.shiftRight(64).longValue();
            INVERSE_OF_FIVE[i] =
                    power.shiftRight(i).modInverse(BigInteger.ONE.shiftLeft(64)).longValue();
        }
    }

    private Decimals() {}

    /** The low word of 10^exponent, which up to 10^18 is all of it. */
    public static long power(int exponent) {
        return POWER_LOW[exponent];
    }

    public static long powerHigh(int exponent) {
        return POWER_HIGH[exponent];
    }

    /** Whether the value has at most this many digits; zero has none. */
    public static boolean fits(long value, int digits) {
        if (digits > NARROW_DIGITS) {
            return true;
        }
        long limit = POWER_LOW[Math.max(digits, 0)];
        return value < limit && value > -limit;
    }

    public static boolean fits(long high, long low, int digits) {
        long limitHigh = POWER_HIGH[digits];
        long limitLow = POWER_LOW[digits];
        return high >= 0
                ? compare(high, low, limitHigh, limitLow) < 0
                : compare(high, low, ~limitHigh + (limitLow == 0 ? 1 : 0), -limitLow) > 0;
    }

    public static int compare(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        return leftHigh != rightHigh ? Long.compare(leftHigh, rightHigh) : Long.compareUnsigned(leftLow, rightLow);
    }

    /** The high word of {@code value * 10^exponent}, modulo 2^128. The low word is {@code value * power(exponent)}. */
    public static long scaleUpHigh(long value, int exponent) {
        long low = POWER_LOW[exponent];
        return Math.multiplyHigh(value, low) + ((low >> 63) & value) + value * POWER_HIGH[exponent];
    }

    /**
     * The quotient by 10^exponent if that is exact and fits a word, and otherwise a value that {@link #isScaledUp}
     * rejects. An exact division needs no divide: shift out the twos, then multiply by the inverse of the fives.
     */
    public static long scaleDown(long high, long low, int exponent) {
        long shifted = exponent == 0 ? low : low >>> exponent | high << (64 - exponent);
        return shifted * INVERSE_OF_FIVE[exponent];
    }

    /** Whether {@code value * 10^exponent} is exactly the given 128-bit number of at most 38 digits. */
    public static boolean isScaledUp(long value, int exponent, long high, long low) {
        return fits(value, WIDE_DIGITS - exponent)
                && value * POWER_LOW[exponent] == low
                && scaleUpHigh(value, exponent) == high;
    }

    public static BigDecimal toBigDecimal(long high, long low, int scale) {
        if (high == low >> 63) {
            return BigDecimal.valueOf(low, scale);
        }
        return new BigDecimal(
                new BigInteger(
                        ByteBuffer.allocate(16).putLong(high).putLong(low).array()),
                scale);
    }
}
