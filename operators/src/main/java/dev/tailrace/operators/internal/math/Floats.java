package dev.tailrace.operators.internal.math;

/** The float64 values that words hold. */
public final class Floats {
    private Floats() {}

    public static double value(long word) {
        return Double.longBitsToDouble(word);
    }

    public static long word(double value) {
        return Double.doubleToRawLongBits(value);
    }

    /** The order that keys have: the two zeros are equal, and NaN equals itself and comes last. */
    public static int compare(long left, long right) {
        return Double.compare(value(left) + 0.0, value(right) + 0.0);
    }

    public static long add(long left, long right) {
        return word(value(left) + value(right));
    }

    /** The one word for all that {@link #compare} finds equal. */
    public static long canonical(long word) {
        return Double.doubleToLongBits(value(word) + 0.0);
    }
}
