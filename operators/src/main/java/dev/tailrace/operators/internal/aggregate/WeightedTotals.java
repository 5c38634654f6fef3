package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Registers;

/** The two totals behind a weighted average: of each price times its quantity, and of the quantities. */
interface WeightedTotals {
    int words();

    void add(long[] state, int at, long priceHigh, long price, long quantityHigh, long quantity);

    /** As {@link Fold#retract}. */
    default boolean retract(long[] state, int at, long priceHigh, long price, long quantityHigh, long quantity) {
        throw new IllegalStateException(this + " was bound for append-only input");
    }

    void merge(long[] state, int at, long[] from, int fromAt);

    boolean hasVolume(long[] state, int at);

    /** The average, in the form that an evaluator returns it. */
    long average(long[] state, int at, Registers registers);
}
