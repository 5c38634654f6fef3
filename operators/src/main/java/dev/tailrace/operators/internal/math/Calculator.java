package dev.tailrace.operators.internal.math;

import dev.tailrace.core.internal.words.Decimals;
import java.math.RoundingMode;

/**
 * Exact arithmetic on 128-bit integers whose intermediate results may be much larger. Confined to one thread.
 *
 * <p>An operation returns the low word of its result and leaves the other in {@link #high()}. A result beyond 128 bits
 * comes back as one that is too large for any decimal, so that the caller's one range check finds every overflow. An
 * operand's <em>shift</em> is the power of ten that it is first multiplied by.
 */
public final class Calculator {
    final Natural first = new Natural();
    final Natural second = new Natural();
    final Natural result = new Natural();
    /** Room for 39 digits, a sign and a point. */
    final byte[] characters = new byte[41];

    private long high;

    public long high() {
        return high;
    }

    public int compare(long leftHigh, long left, int leftShift, long rightHigh, long right, int rightShift) {
        if ((leftHigh ^ rightHigh) < 0) {
            return leftHigh < 0 ? -1 : 1;
        }
        load(leftHigh, left, leftShift, rightHigh, right, rightShift);
        return leftHigh < 0 ? second.compare(first) : first.compare(second);
    }

    public long add(long leftHigh, long left, int leftShift, long rightHigh, long right, int rightShift) {
        load(leftHigh, left, leftShift, rightHigh, right, rightShift);
        int sign = (leftHigh ^ rightHigh) < 0 ? -1 : 1;
        return first.compare(second) >= 0
                ? signed(first.add(second, sign), leftHigh < 0)
                : signed(second.add(first, sign), rightHigh < 0);
    }

    public long multiply(long leftHigh, long left, long rightHigh, long right) {
        if (Int128.fitsWord(leftHigh, left) && Int128.fitsWord(rightHigh, right)) {
            high = Math.multiplyHigh(left, right);
            return left * right;
        }
        load(leftHigh, left, 0, rightHigh, right, 0);
        return signed(result.setProduct(first, second), (leftHigh ^ rightHigh) < 0);
    }

    /** The remainder has the sign of the left operand. The right one is not zero. */
    public long remainder(long leftHigh, long left, int leftShift, long rightHigh, long right, int rightShift) {
        load(leftHigh, left, leftShift, rightHigh, right, rightShift);
        first.divide(second, result);
        return signed(first, leftHigh < 0);
    }

    /** Rounds {@code left * 10^shift / right} to a whole number. The shift may be negative; the divisor is not zero. */
    public long divide(long leftHigh, long left, long rightHigh, long right, int shift, RoundingMode mode) {
        if (Int128.fitsWord(leftHigh, left) && Int128.fitsWord(rightHigh, right) && dividesInWord(left, right, shift)) {
            return divideInWord(left, right, shift, mode);
        }
        load(leftHigh, left, shift, rightHigh, right, -shift);
        return divideLoaded((leftHigh ^ rightHigh) < 0, mode);
    }

    /** The same for two {@link Totals}, of which the divisor directly follows the dividend. */
    public long divideTotals(long[] state, int at, int words, int divisorWords, int shift, RoundingMode mode) {
        int divisorAt = at + words;
        if (Totals.fitsWord(state, at, words)
                && Totals.fitsWord(state, divisorAt, divisorWords)
                && dividesInWord(state[at], state[divisorAt], shift)) {
            return divideInWord(state[at], state[divisorAt], shift, mode);
        }
        first.setMagnitude(state, at, words).scaleUp(shift);
        second.setMagnitude(state, divisorAt, divisorWords).scaleUp(-shift);
        return divideLoaded((state[divisorAt - 1] ^ state[divisorAt + divisorWords - 1]) < 0, mode);
    }

    /** Rounds the quotient of {@link #first} and {@link #second}. */
    long divideLoaded(boolean negative, RoundingMode mode) {
        first.divide(second, result);
        if (!first.isZero()) {
            int half = first.shiftLeft(1).compare(second);
            if (Rounding.awayFromZero(mode, negative, (result.word(0) & 1) != 0, half)) {
                result.multiplyAdd(1, 1);
            }
        }
        return signed(result, negative);
    }

    long tooLarge() {
        high = Long.MAX_VALUE;
        return 0;
    }

    private static boolean dividesInWord(long left, long right, int shift) {
        return shiftsInWord(left, shift) && shiftsInWord(right, -shift);
    }

    private static boolean shiftsInWord(long value, int shift) {
        return shift <= 0
                ? value != Long.MIN_VALUE
                : shift <= Decimals.NARROW_DIGITS && Decimals.fits(value, Decimals.NARROW_DIGITS - shift);
    }

    private long divideInWord(long left, long right, int shift, RoundingMode mode) {
        long quotient = Rounding.divide(
                shift > 0 ? left * Decimals.power(shift) : left,
                shift < 0 ? right * Decimals.power(-shift) : right,
                mode);
        high = quotient >> 63;
        return quotient;
    }

    private void load(long leftHigh, long left, int leftShift, long rightHigh, long right, int rightShift) {
        first.setMagnitude(leftHigh, left).scaleUp(leftShift);
        second.setMagnitude(rightHigh, right).scaleUp(rightShift);
    }

    private long signed(Natural magnitude, boolean negative) {
        if (magnitude.bitLength() > 127) {
            return tooLarge();
        }
        long low = magnitude.word(0);
        high = negative ? Int128.negateHigh(magnitude.word(1), low) : magnitude.word(1);
        return negative ? -low : low;
    }
}
