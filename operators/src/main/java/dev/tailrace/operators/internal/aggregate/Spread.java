package dev.tailrace.operators.internal.aggregate;

/**
 * Which measure of spread is wanted.
 *
 * @param sample whether the squared deviations are divided by one less than their number
 * @param root whether it is the standard deviation, not the variance
 */
record Spread(boolean sample, boolean root) {
    boolean isDefinedFor(long count) {
        return count > (sample ? 1 : 0);
    }

    /** The measure, given that the squared deviations add up to {@code squares} times 2 to an exponent. */
    double of(double squares, int exponent, long count) {
        double variance = squares / (double) (sample ? count - 1 : count);
        return root
                ? Math.scalb(Math.sqrt(Math.scalb(variance, exponent & 1)), exponent >> 1)
                : Math.scalb(variance, exponent);
    }
}
