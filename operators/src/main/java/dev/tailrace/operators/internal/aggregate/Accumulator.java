package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Registers;

/**
 * Folds rows into words of state. Immutable and shared by every stage that runs it.
 *
 * <p>A group's words start at {@code state[at]} and are all zero before {@link #open}.
 */
public interface Accumulator {
    /** Prepares the words of a new group, which has no row yet. */
    void open(long[] state, int at);

    void add(long[] state, int at, Row row, Registers registers, KeptTexts kept);

    /** Writes the results into their cells of {@code output}, whose tail the caller has dropped. */
    void write(long[] state, int at, Registers registers, KeptTexts kept, Row output);
}
