package dev.tailrace.operators.internal.rolling;

import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.aggregate.Group;
import dev.tailrace.operators.internal.expr.Registers;

/** A function of a key's rows in their order, which no frame limits. Each running operator has its own. */
interface Series {
    void add(long[] state, int at, Row row, Registers registers, Group group);

    void write(long[] state, int at, Group group, Cell cell, Row output);

    default void clear(long[] state, int at, Group group) {}
}
