package dev.tailrace.operators.internal.math;

import java.math.RoundingMode;

/** What each {@link RoundingMode} does with a quotient that is not whole. */
final class Rounding {
    private Rounding() {}

    /** Neither operand may be {@code Long.MIN_VALUE}, and the divisor is not zero. */
    static long divide(long dividend, long divisor, RoundingMode mode) {
        long quotient = dividend / divisor;
        long rest = Math.abs(dividend - quotient * divisor);
        if (rest == 0) {
            return quotient;
        }
        boolean negative = (dividend ^ divisor) < 0;
        int half = Long.compare(rest, Math.abs(divisor) - rest);
        return awayFromZero(mode, negative, (quotient & 1) != 0, half) ? quotient + (negative ? -1 : 1) : quotient;
    }

    /**
     * Whether a truncated quotient that left a remainder moves one step away from zero.
     *
     * @param half the sign of the remainder minus half the divisor
     */
    static boolean awayFromZero(RoundingMode mode, boolean negative, boolean odd, int half) {
        // The JIT folds these comparisons for a constant mode. A switch would look the mode up in an array.
        if (mode == RoundingMode.UNNECESSARY) {
            throw new ArithmeticException("the result would have to be rounded. Give a RoundingMode, or more digits.");
        }
        if (mode == RoundingMode.UP || mode == RoundingMode.DOWN) {
            return mode == RoundingMode.UP;
        }
        if (mode == RoundingMode.FLOOR || mode == RoundingMode.CEILING) {
            return negative == (mode == RoundingMode.FLOOR);
        }
        if (half != 0) {
            return half > 0;
        }
        return mode == RoundingMode.HALF_UP || (mode == RoundingMode.HALF_EVEN && odd);
    }
}
