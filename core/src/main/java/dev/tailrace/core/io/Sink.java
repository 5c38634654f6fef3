package dev.tailrace.core.io;

import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;

/**
 * Takes the rows of one output.
 *
 * <p>Threading: {@link #check} and {@link #open} run on the thread that builds or starts the job; every later call but
 * {@link #sync} is made by one thread at a time for each output. A sink that serves several must be thread-safe. A sink that blocks holds the whole job back,  and an exception fails it.
 *
 * <p>After a crash a sink is sent the results since the last checkpoint again, unless it is a {@link SequencedSink}.
 */
@FunctionalInterface
public interface Sink {
    /** The form in which it takes changes. It must give the same answer each time. */
    default OutputMode mode() {
        return OutputMode.APPEND;
    }

    /**
     * Whether its methods may block, on I/O for example. A threaded job then runs it behind a ring, on a thread that runs no
     * operator. An inline job calls it like any other.
     */
    default boolean blocking() {
        return false;
    }

    /** Throws {@code IllegalArgumentException} if rows of this schema will not do. Called before anything is opened. */
    default void check(Schema schema) {}

    /** Called before the first row. It opens what the sink writes to. */
    default void open(SinkContext context) throws Exception {}

    /** Takes one row, which is valid only during the call. */
    void write(Row row, SinkContext context) throws Exception;

    /** Follows the last row that one input caused. The table that the rows describe is consistent here. */
    default void endOfChange(SinkContext context) throws Exception {}

    /** Follows a run of rows, when no more are at hand. A sink that buffers passes its rows on here. */
    default void flush(SinkContext context) throws Exception {}

    /**
     * Returns once every row that was flushed before the call would survive a loss of power. A checkpoint waits for it, and
     * fails if it throws. Unlike the other methods it is called on the checkpoint's thread, while the sink goes on writing.
     */
    default void sync() throws Exception {}

    /** Called once if {@link #open} was, however the job ends. */
    default void close(SinkContext context) throws Exception {}
}
