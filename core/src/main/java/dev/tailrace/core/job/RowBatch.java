package dev.tailrace.core.job;

import dev.tailrace.core.row.RowBuilder;

/**
 * Rows that are at hand together, gathered for one {@link Publisher#publish(RowBatch)}. One thread at a time.
 *
 * <p>Only Tailrace implements it, and later versions may add methods.
 */
public interface RowBatch {
    /** Copies the row and clears the builder. A batch holds up to 256 MiB. */
    RowBatch add(RowBuilder row);

    /** Adds a delete, as {@link Publisher#delete(RowBuilder)} takes it. */
    RowBatch delete(RowBuilder row);

    /** Adds an update, which counts as one row, as {@link Publisher#update(RowBuilder, RowBuilder)} takes it. */
    RowBatch update(RowBuilder before, RowBuilder after);

    /** The rows that it holds. An update counts as one. */
    int size();

    void clear();
}
