package dev.tailrace.operators;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.operators.internal.ranking.WindowTopSpec;
import dev.tailrace.operators.internal.window.WindowSpec;

/**
 * A stream with a key and windows, ready to be aggregated.
 *
 * <p>It belongs to its pipeline: use it on the thread that builds that, before a job starts.
 */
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
     * Gives results for each key and window that has any rows. The columns are the key's, {@code window_start}, {@code
     * window_end}, then the aggregates. A result's event time is the last instant of its window, so results can be windowed
     * again, and such a window allows as much lateness as this one.
     *
     * <p>The stream is append-only if each window gives one result, and otherwise as {@link Accumulation} says. A row that
     * comes after one of its windows has expired is counted, and goes to {@link RowStream#lateRows()}.
     */
    public RowStream aggregate(Aggregate... aggregates) {
        return stream.then(WindowSpec.of(stream.shape(), key, windows.bind(stream.schema()), stream.bind(aggregates)));
    }

    /**
     * The best rows of each key and window, in order, once the watermark reaches its end. The columns are the input's, {@code
     * window_start}, {@code window_end}, then any rank. The windows must have fixed bounds in event time, and fire once.
     */
    public RowStream top(TopN top) {
        WindowSpec empty = WindowSpec.of(stream.shape(), key, windows.bind(stream.schema()), stream.bind());
        return stream.then(WindowTopSpec.ofRows(empty, top.ranks()));
    }
}
