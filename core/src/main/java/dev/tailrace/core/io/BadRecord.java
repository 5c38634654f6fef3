package dev.tailrace.core.io;

/**
 * A record that a source could not turn into a row, or a row that was left out because it failed a step. Immutable.
 *
 * <p>Only Tailrace implements it, and later versions may add methods.
 */
public interface BadRecord {
    /** The name of the input, or step, that it was meant for. */
    String input();

    /** Where it stands in its source. */
    String where();

    /** What is wrong with it. */
    String reason();

    /** A copy of the record as it was read. */
    byte[] bytes();
}
