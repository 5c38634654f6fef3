package dev.tailrace.operators;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.operators.internal.steps.TumblingWindowSpec;

/** A stream with a key and windows, ready to be aggregated. */
public final class WindowedStream {
    private final RowStream stream;
    private final KeySelector key;
    private final Windows windows;

    WindowedStream(RowStream stream, KeySelector key, Windows windows) {
        this.stream = stream;
        this.key = key;
        this.windows = windows;
    }

    /**
     * Gives one final row for each key and window that has any rows, when the watermark reaches the window's end. The
     * columns are the key's, {@code window_start}, {@code window_end}, then the aggregates. A result's event time is the
     * last instant of its window, so results can be windowed again.
     *
     * <p>A row that comes after its window has closed is counted, and goes to {@link RowStream#lateRows()}.
     */
    public RowStream aggregate(Aggregate... aggregates) {
        return stream.then(TumblingWindowSpec.of(stream.shape(), key, windows.size(), stream.bind(aggregates)));
    }
}
