package dev.tailrace.core.io;

import java.time.Duration;

/**
 * A sink that is sent the whole table, at an interval and at the end of the input. Each time it gets {@link #write} for
 * every row, as an insert, and then {@link #endOfTable}. Rows come in the order in which they, or their keys, entered the
 * table. The job keeps the table in its state.
 *
 * <p>Threading: as for any {@link Sink}.
 */
public interface CompleteSink extends Sink {
    @Override
    default OutputMode mode() {
        return OutputMode.COMPLETE;
    }

    /** The table is sent whenever processing time passes a multiple of this, whether or not it has changed. */
    Duration interval();

    /** The rows since the last call, which may be none, are the table. It replaces the one before. */
    void endOfTable(SinkContext context) throws Exception;
}
