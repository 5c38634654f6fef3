package dev.tailrace.operators.internal.expr;

import dev.tailrace.core.row.Row;

/** Fills every column of an output row from an input row. Immutable. The caller drops the output's tail first. */
public interface Projection {
    void write(Row input, Registers registers, Row output);
}
