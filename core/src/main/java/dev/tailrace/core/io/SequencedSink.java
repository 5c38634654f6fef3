package dev.tailrace.core.io;

import java.util.OptionalLong;

/**
 * A sink that gets each result exactly once, across crashes, with no wait for a checkpoint.
 *
 * <p>It stores the {@linkplain SinkContext#epoch() epoch} and {@linkplain SinkContext#sequence() sequence} of its last row
 * atomically with its rows, and reports them at the start; it is never sent what it holds. It commits as often as it
 * likes, but at the latest in {@link #flush}. What it had not committed when it stopped, it is sent again.
 *
 * <p>Threading: as for any {@link Sink}. An instance serves one output at a time.
 */
public interface SequencedSink extends Sink {
    /** The number of the last result that it holds. Called once, after {@link #open} and on the same thread. */
    ResultNumber last(SinkContext context) throws Exception;

    /**
     * The {@linkplain SinkContext#origin() origin} of that result, if the sink stores it too. A job then refuses to take another
     * job's results for its own. Called once, after {@link #last}.
     */
    default OptionalLong lastOrigin() {
        return OptionalLong.empty();
    }
}
