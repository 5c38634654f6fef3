package dev.tailrace.core.job;

import dev.tailrace.core.row.RowBuilder;

/** Rows that are at hand together, gathered for one {@link Publisher#publish(RowBatch)}. One thread at a time. */
public interface RowBatch {
    /** Copies the row and clears the builder. A batch holds up to 256 MiB. */
    RowBatch add(RowBuilder row);

    int size();

    void clear();
}
