package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Registers;

/** An ordered multiset for each group. Values come and go in the form that an evaluator returns them. */
interface SortedValues {
    void add(long value, Registers registers, Group group);

    /** Removes one copy, and returns whether there was one. */
    boolean remove(long value, Registers registers, Group group);

    void addAll(Group group, Group from);

    /** The greatest or least value of a group that has any. */
    long extreme(boolean greatest, Registers registers, Group group);

    void clear(Group group);
}
