package dev.tailrace.core.internal.plan;

import dev.tailrace.core.internal.control.Counter;
import dev.tailrace.core.row.Row;

/** Takes the events of one stream, by direct call. */
public abstract class Receiver {
    /** The rows that it has taken. */
    public final Counter rows = new Counter();

    /** The row is valid only during the call, and must be left as it was. */
    public abstract void onRow(Row row);

    /** Called only with a watermark above the one before. */
    public abstract void onWatermark(long watermark);

    public abstract void onIdle(boolean idle);

    /** See {@link Operator#lookAhead}. */
    public void lookAhead(Upcoming upcoming) {}
}
