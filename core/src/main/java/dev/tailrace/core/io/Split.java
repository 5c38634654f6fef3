package dev.tailrace.core.io;

import dev.tailrace.core.row.RowBuilder;

/** A part of a source with an order of its own, such as a partition. It has its own watermark and idleness. */
public interface Split {
    /**
     * Copies the row and clears the builder. It is never refused for lack of room. A row over the job's size limit
     * becomes a {@link BadRecord}.
     */
    void emit(RowBuilder row);

    /** Promises that no row earlier than this follows. A watermark lower than the current one has no effect. */
    void watermark(long epochNanos);

    /** Stops this split from holding the watermark back, until its next row or watermark. */
    void idle();

    /** Says whether the split has read all that exists so far; only then may the clock move its watermark. */
    void caughtUp(boolean caughtUp);

    /** Says that the split has no more rows, so it holds nothing back. Time ends only when the whole source has. */
    void end();
}
