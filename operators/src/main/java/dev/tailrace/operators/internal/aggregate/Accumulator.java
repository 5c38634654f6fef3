package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Registers;

/**
 * Folds rows into words of state. Immutable and shared by every stage that runs it.
 *
 * <p>A group's words start at {@code state[at]} and are all zero before {@link #open}. They may lie in a table's page or
 * in a plain array. An accumulator touches only those words, and what its {@link Side}s hold for the group.
 */
public interface Accumulator {
    /** Prepares the words of a new group, which has no row yet. */
    void open(long[] state, int at);

    void add(long[] state, int at, Row row, Registers registers, Group group);

    /** Takes back a row that was added. Only if {@link Demands#retracts}. */
    void retract(long[] state, int at, Row row, Registers registers, Group group);

    /**
     * Adds the rows of another group, which is left as it was. On ties its rows count as the later. Either group may
     * have no rows. Only if {@link Demands#merges}.
     */
    void merge(long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup);

    /** Writes the results into their cells of {@code output}, whose tail the caller has dropped. Changes no state. */
    void write(long[] state, int at, Registers registers, Group group, Row output);

    /** Frees what the group keeps in side tables. Its words must be zeroed and opened before they are used again. */
    void clear(long[] state, int at, Group group);
}
