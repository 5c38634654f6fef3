package dev.tailrace.operators.internal.sketch;

/** A summary of items, kept in a {@link Block} that is empty until the first. Immutable: all state is in the block. */
interface Sketch {
    /** Takes a row's arguments, as their {@link Coding}s wrote them one after another. */
    void add(Block block, long[] item, int bytes);

    /** Adds the words of another block. Neither is empty. */
    void merge(Block block, long[] other, int length);

    /** Takes back an item that was added. A sketch that cannot is never bound to updating input. */
    default void retract(Block block, long[] item) {
        throw new UnsupportedOperationException(this + " cannot take a row back.");
    }
}
