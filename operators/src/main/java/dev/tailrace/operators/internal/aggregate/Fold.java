package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Registers;

/**
 * An aggregate function of one argument, which it sees only when that is not NULL.
 *
 * <p>A fold runs under a clone of {@link Folding}. It calls no evaluator, so it needs no clone of its own, and it is a
 * record so that the JIT trusts its fields. Its words start at {@code state[at]}.
 */
interface Fold {
    int words();

    /** Prepares the words, which are zero, for the first value. */
    default void open(long[] state, int at) {}

    /** Takes a value in the form that an evaluator returns it. */
    void add(long[] state, int at, long value, long eventTime, Registers registers, Group group);

    /**
     * Takes back a value from a fold that has at least one. A fold that cannot is never chosen for updating input.
     *
     * @return false, with nothing changed, if the value is known not to have been added
     */
    default boolean retract(long[] state, int at, long value, Registers registers, Group group) {
        throw new IllegalStateException(this + " was bound for append-only input");
    }

    /** As {@link Accumulator#merge}. */
    void merge(long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup);

    /** As {@link Accumulator#clear}. */
    default void clear(long[] state, int at, Group group) {}

    /** False if the result is NULL even though there are values. */
    default boolean hasResult(long[] state, int at) {
        return true;
    }

    /** The result, in the same form, after at least one value. */
    long result(long[] state, int at, Registers registers, Group group);
}
