package dev.tailrace.core.io;

import dev.tailrace.core.row.Schema;
import java.util.List;

/** A sink's side of the job. Use it only inside the sink's own methods. */
public interface SinkContext {
    /** The name of the output. */
    String output();

    Schema schema();

    /** Whether the stream can update or delete its rows. */
    boolean updating();

    /** The columns that identify a row of an updating stream, where it has such a key. */
    List<String> key();

    /** The number of the row written last, counted from 1 for each output. */
    long sequence();

    /** That row's event time in nanoseconds since the epoch, or {@code Long.MIN_VALUE} if the stream has none. */
    long eventTime();

    /** The stream's watermark: {@code Long.MIN_VALUE} at first, {@code Long.MAX_VALUE} once the input has ended. */
    long watermark();

    /** Whether the job has processed all of its input. In {@code close} it tells an end from a stop or a failure. */
    boolean finished();
}
