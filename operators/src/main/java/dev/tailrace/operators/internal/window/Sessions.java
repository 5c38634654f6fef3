package dev.tailrace.operators.internal.window;

import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.expr.Types;
import org.jspecify.annotations.Nullable;

/**
 * Runs of rows that follow each other by less than a gap.
 *
 * @param longestGap the gap, or the most that a row may ask for
 * @param gap each row's own, in nanoseconds, if they differ
 */
public record Sessions(long longestGap, @Nullable Bound gap) implements Division {
    public Sessions {
        if (gap != null && !Types.isInteger(gap.type())) {
            throw new IllegalArgumentException(
                    "The gap of a session is %s, which is %s. Give a whole number of nanoseconds."
                            .formatted(gap.text(), gap.type()));
        }
    }

    long gapOf(Row row, Registers registers, long timeUnit) {
        if (gap == null) {
            return longestGap;
        }
        long nanos = gap.evaluator().evaluate(row, registers);
        if (nanos <= 0 || nanos > longestGap || nanos % timeUnit != 0) {
            throw new IllegalArgumentException("Its gap, %s, is %s. Give a multiple of %s, above zero and up to %s."
                    .formatted(
                            gap.text(),
                            gap.type().isNullable() && registers.isNull ? "NULL" : nanos + " ns",
                            Steps.format(timeUnit),
                            Steps.format(longestGap)));
        }
        return nanos;
    }

    @Override
    public String toString() {
        return "sessions with a gap of " + (gap == null ? "" : gap.text() + ", at most ") + Steps.format(longestGap);
    }
}
