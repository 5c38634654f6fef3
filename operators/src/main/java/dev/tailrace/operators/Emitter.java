package dev.tailrace.operators;

import dev.tailrace.core.row.RowBuilder;

/**
 * Takes the results of a {@code flatMap} for one row. Use it only during that call.
 *
 * <p>Only Tailrace implements it, and later versions may add methods.
 */
public interface Emitter {
    /** The one reusable row of the result's schema, cleared. */
    RowBuilder newRow();

    /** Passes the row on and clears the builder. It gets the event time of the row that it was made from. */
    void emit(RowBuilder row);
}
