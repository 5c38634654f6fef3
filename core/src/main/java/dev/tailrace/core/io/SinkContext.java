package dev.tailrace.core.io;

import dev.tailrace.core.row.Schema;
import java.util.List;

/**
 * A sink's side of the job. Use it only inside the sink's own methods.
 *
 * <p>You may implement it, to wrap or to test a connector: it gains only default methods.
 */
public interface SinkContext {
    /** The name of the output. */
    String output();

    Schema schema();

    /** Whether the stream can update or delete its rows. */
    boolean updating();

    /** The columns that identify a row of an updating stream, where it has such a key. */
    List<String> key();

    /** Whether the job keeps checkpoints. If so, a sink must keep what it holds from an earlier run. */
    boolean checkpointed();

    /** Whether the job has restored a checkpoint that knows this output, so that this is not its first run. */
    boolean resumed();

    /**
     * A random number that tells this output from those of every other job. A job that restores a checkpoint keeps it; see
     * {@link SequencedSink#lastOrigin}.
     */
    long origin();

    /** The epoch of the output's numbering; see {@link ResultNumber}. */
    long epoch();

    /** The number of the row written last, from 1 in each epoch. A row that is sent again has the number that it had. */
    long sequence();

    /** Whether the job is replaying its journal, so that the row may have been sent before the job stopped. */
    boolean recovering();

    /** That row's event time in nanoseconds since the epoch, or {@code Long.MIN_VALUE} if the stream has none. */
    long eventTime();

    /** The stream's watermark: {@code Long.MIN_VALUE} at first, {@code Long.MAX_VALUE} once the input has ended. */
    long watermark();

    /**
     * Asks for another {@link Sink#flush} soon, even if no row comes. A sink that waits for some time to pass asks in each flush
     * until it has. An inline job flushes only when it is used.
     */
    void requestFlush();

    /** Whether the job has processed all of its input. In {@code close} it tells an end from a stop or a failure. */
    boolean finished();
}
