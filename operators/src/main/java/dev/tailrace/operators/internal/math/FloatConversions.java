package dev.tailrace.operators.internal.math;

import dev.tailrace.core.internal.words.Decimals;
import java.math.RoundingMode;

/** Correctly rounded conversions between float64 and unscaled decimals. */
public final class FloatConversions {
    private static final int MANTISSA_BITS = 53;
    /** Even at scale 38, a mantissa that is halved this often is far below half a unit, so more changes nothing. */
    private static final int MOST_HALVINGS = 200;

    private FloatConversions() {}

    /** The nearest float64. */
    public static double toFloat(long high, long low, int scale, Calculator calculator) {
        long exactLimit = 1L << MANTISSA_BITS;
        if (Int128.fitsWord(high, low) && low < exactLimit && low > -exactLimit && scale <= Decimals.NARROW_DIGITS) {
            // Both operands are exact, so the division rounds only once.
            return (double) low / (double) Decimals.power(scale);
        }
        Natural dividend = calculator.first.setMagnitude(high, low);
        Natural divisor = calculator.second.setMagnitude(0, 1).scaleUp(scale);
        // Take some 60 bits of the quotient, and let the lowest say whether any more follow.
        int shift = 60 + divisor.bitLength() - dividend.bitLength();
        dividend.shiftLeft(shift).divide(divisor.shiftLeft(-shift), calculator.result);
        long bits = calculator.result.word(0) | (dividend.isZero() ? 0 : 1);
        return Math.scalb((double) (high < 0 ? -bits : bits), -shift);
    }

    /** Rounds the exact binary value of a finite float64 to a scale, as an operation of the calculator. */
    public static long toDecimal(double value, int scale, RoundingMode mode, Calculator calculator) {
        if (Math.getExponent(value) > 127) {
            return calculator.tooLarge();
        }
        int exponent = Math.getExponent(value) - (MANTISSA_BITS - 1);
        long mantissa = (long) Math.scalb(Math.abs(value), -exponent);
        calculator.first.setMagnitude(0, mantissa).scaleUp(scale).shiftLeft(exponent);
        calculator.second.setMagnitude(0, 1).shiftLeft(Math.min(-exponent, MOST_HALVINGS));
        return calculator.divideLoaded(value < 0, mode);
    }
}
