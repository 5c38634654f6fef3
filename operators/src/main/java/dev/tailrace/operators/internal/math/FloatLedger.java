package dev.tailrace.operators.internal.math;

/**
 * A sum of float64 values with no rounding, so that taking one back leaves no trace of it. It is a whole number of the
 * least float64, followed by counts of NaN and of each infinity.
 */
public final class FloatLedger {
    /** The words of the finite sum: 2,098 bits for any float64, and room for 2^63 of them. */
    public static final int SUM_WORDS = 34;

    public static final int WORDS = SUM_WORDS + 3;
    /** The words of a sum of squares, whose unit is the square of the sum's. */
    public static final int SQUARES_WORDS = 67;
    /** The unit of the sum is 2 to this power. */
    public static final int UNIT_EXPONENT = -1074;

    private static final int NAN = SUM_WORDS;
    private static final int POSITIVE_INFINITY = NAN + 1;
    private static final int NEGATIVE_INFINITY = NAN + 2;
    private static final int FRACTION_BITS = 52;

    private FloatLedger() {}

    /** Adds a value once if {@code times} is 1, and takes it back if that is -1. */
    public static void add(long[] state, int at, double value, int times) {
        if (Double.isFinite(value)) {
            LongTotals.addProduct(state, at, SUM_WORDS, mantissa(value), times, shift(value));
        } else {
            state[at + counter(value)] += times;
        }
    }

    /** As {@link #add}, for a sum of the squares of the finite values. */
    public static void addSquare(long[] state, int at, double value, int times) {
        if (Double.isFinite(value)) {
            long mantissa = mantissa(value);
            LongTotals.addProduct(state, at, SQUARES_WORDS, mantissa, mantissa * times, 2 * shift(value));
        }
    }

    /** False if the value is known not to have been added. */
    public static boolean mayHold(long[] state, int at, double value) {
        return Double.isFinite(value) || state[at + counter(value)] > 0;
    }

    public static void merge(long[] state, int at, long[] from, int fromAt) {
        Totals.addTotal(state, at, from, fromAt, SUM_WORDS);
        for (int i = SUM_WORDS; i < WORDS; i++) {
            state[at + i] += from[fromAt + i];
        }
    }

    public static boolean allFinite(long[] state, int at) {
        return (state[at + NAN] | state[at + POSITIVE_INFINITY] | state[at + NEGATIVE_INFINITY]) == 0;
    }

    /** The nearest float64 to the sum. */
    public static double sum(long[] state, int at) {
        if (!allFinite(state, at)) {
            return (state[at + NAN] > 0 ? Double.NaN : 0)
                    + (state[at + POSITIVE_INFINITY] > 0 ? Double.POSITIVE_INFINITY : 0)
                    + (state[at + NEGATIVE_INFINITY] > 0 ? Double.NEGATIVE_INFINITY : 0);
        }
        int excess = LongTotals.excessBits(state, at, SUM_WORDS);
        return Math.scalb((double) LongTotals.leadingBits(state, at, SUM_WORDS, excess), excess + UNIT_EXPONENT);
    }

    private static int counter(double value) {
        return Double.isNaN(value) ? NAN : value > 0 ? POSITIVE_INFINITY : NEGATIVE_INFINITY;
    }

    private static long mantissa(double value) {
        long fraction = Floats.word(value) & ((1L << FRACTION_BITS) - 1);
        long magnitude = Math.getExponent(value) < Double.MIN_EXPONENT ? fraction : fraction | 1L << FRACTION_BITS;
        return value < 0 ? -magnitude : magnitude;
    }

    private static int shift(double value) {
        return Math.max(0, Math.getExponent(value) - Double.MIN_EXPONENT);
    }
}
