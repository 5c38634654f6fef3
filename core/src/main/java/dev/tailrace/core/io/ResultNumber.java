package dev.tailrace.core.io;

/**
 * The number of one result of one output. A replay gives each result the number that it had. Immutable.
 *
 * @param epoch from 1; it rises only where the numbering could not go on
 * @param sequence from 1 in each epoch, with no gaps
 */
public record ResultNumber(long epoch, long sequence) {
    /** What a sink that holds no result reports. */
    public static final ResultNumber NONE = new ResultNumber(0, 0);
}
