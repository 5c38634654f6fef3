package dev.tailrace.operators.internal.window;

/**
 * Where one key has got to in its overlapping windows: a working copy of the first words of its cursor's entry. It keeps the
 * slices that its windows have reached as a queue of two stacks.
 *
 * <pre>
 *        front: each slice also holds all       back: each slice holds its own rows,      not reached yet
 *        the later ones of the front            and the cursor holds their total
 *      | head ...                             | middle ...                              | reached ...
 * </pre>
 */
final class Cursor {
    static final int WORDS = 5;

    /** The window to fire next. */
    long next;
    /** The last window that holds a slice that has been reached. */
    long last;

    long head;
    long middle;
    long reached;

    void start(long window, long firstSlice) {
        next = window;
        last = window;
        head = firstSlice;
        middle = firstSlice;
        reached = firstSlice;
    }

    void load(long[] page, int at) {
        next = page[at];
        last = page[at + 1];
        head = page[at + 2];
        middle = page[at + 3];
        reached = page[at + 4];
    }

    void store(long[] page, int at) {
        page[at] = next;
        page[at + 1] = last;
        page[at + 2] = head;
        page[at + 3] = middle;
        page[at + 4] = reached;
    }
}
