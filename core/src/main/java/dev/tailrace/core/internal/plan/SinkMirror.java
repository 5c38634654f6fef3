package dev.tailrace.core.internal.plan;

import dev.tailrace.core.io.Sink;
import java.util.List;

/**
 * A sink that keeps its output's table in memory only. Straight after {@code open} it is sent one change, which is the whole
 * table as the job has restored it, and may be empty.
 */
public interface SinkMirror extends Sink {
    /** The columns that identify a row. Throws {@code IllegalArgumentException} if the stream will not do. */
    List<String> keyOf(Shape stream);
}
