package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.scalar.Range;
import java.math.RoundingMode;

/**
 * How an exact average turns two totals into its result.
 *
 * @param shift the result's scale minus that of the values
 */
record Quotient(Range range, int shift, RoundingMode mode) {
    /** Divides the total at {@code at} by the one that follows it, which is not zero. */
    long of(long[] state, int at, int words, int divisorWords, Registers registers) {
        return range.accept(registers.calculator.divideTotals(state, at, words, divisorWords, shift, mode), registers);
    }
}
