package dev.tailrace.core.io;

import dev.tailrace.core.row.RowBuilder;

/**
 * A part of a source with an order of its own, such as a partition. It has its own watermark and idleness.
 *
 * <p>Use it only inside the call that it was handed to, or its source's {@code open} and {@code poll}. You may
 * implement it, to wrap or to test a connector: it gains only default methods.
 */
public interface Split {
    /**
     * Copies the row and clears the builder. It is never refused for lack of room. A row over the job's size limit
     * becomes a {@link BadRecord}.
     */
    void emit(RowBuilder row);

    /**
     * Withdraws a row, and clears the builder: the whole row for a changelog, or just its key for an input with {@code upsertBy}.
     * It moves no watermark.
     *
     * @throws IllegalArgumentException if the input is append-only
     */
    void delete(RowBuilder row);

    /**
     * Replaces a row of a changelog in one change, and clears both builders. Make the second from the input's schema.
     *
     * @throws IllegalArgumentException if the input is not a changelog
     */
    void update(RowBuilder before, RowBuilder after);

    /** Promises that no row earlier than this follows. A watermark lower than the current one has no effect. */
    void watermark(long epochNanos);

    /**
     * Says that time has reached this, though there is no row to show it. The watermark moves as it would for a row of that time,
     * so the input's delay applies, but no limit on jumps does.
     */
    void heartbeat(long epochNanos);

    /** Stops this split from holding the watermark back, until its next row or watermark. */
    void idle();

    /** Says whether the split has read all that exists so far; only then may the clock move its watermark. */
    void caughtUp(boolean caughtUp);

    /** Says that the split has no more rows, so it holds nothing back. Time ends only when the whole source has. */
    void end();
}
