package dev.tailrace.operators.internal.math;

import java.math.RoundingMode;

/** Products of which only the leading digits are kept. */
public final class Products {
    private Products() {}

    /** Rounds {@code left * right / 10^dropped} once, as an operation of the calculator. */
    public static long rounded(
            long leftHigh,
            long left,
            long rightHigh,
            long right,
            int dropped,
            RoundingMode mode,
            Calculator calculator) {
        calculator.first.setProduct(
                calculator.result.setMagnitude(leftHigh, left), calculator.second.setMagnitude(rightHigh, right));
        calculator.second.setMagnitude(0, 1).scaleUp(dropped);
        return calculator.divideLoaded((leftHigh ^ rightHigh) < 0, mode);
    }
}
