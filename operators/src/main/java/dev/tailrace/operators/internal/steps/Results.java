package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.row.RowBuilder;

/** Where a user's function puts the rows that it makes from one row. */
public interface Results {
    RowBuilder newRow();

    void emit(RowBuilder row);
}
