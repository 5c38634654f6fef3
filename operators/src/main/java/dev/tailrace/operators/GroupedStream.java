package dev.tailrace.operators;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.operators.internal.ordered.ReorderSpec;
import dev.tailrace.operators.internal.ranking.TopSpec;
import dev.tailrace.operators.internal.ranking.WindowTopSpec;
import dev.tailrace.operators.internal.steps.RunningAggregateSpec;
import java.util.List;

/**
 * A stream with a key, ready to be aggregated, ranked or put in order.
 *
 * <p>It belongs to its pipeline: use it on the thread that builds that, before a job starts.
 */
public final class GroupedStream {
    private final RowStream stream;
    private final KeySelector key;

    GroupedStream(RowStream stream, KeySelector key) {
        this.stream = stream;
        this.key = key;
    }

    /**
     * Aggregates all the rows of each group so far. Every row gives a result at once: an insert for a new group, and then
     * updates. The columns are the key's, then the aggregates. State is kept for every key ever seen.
     *
     * <p>On an updating stream a group gives one result for each change that alters it, and is deleted with its last row.
     */
    public RowStream aggregate(Aggregate... aggregates) {
        return stream.then(RunningAggregateSpec.of(stream.shape(), key, stream.bind(aggregates), false));
    }

    /** As {@link #aggregate}, but a row that leaves its group's result as it was gives none. */
    public RowStream aggregateChanges(Aggregate... aggregates) {
        return stream.then(RunningAggregateSpec.of(stream.shape(), key, stream.bind(aggregates), true));
    }

    /** Divides each group further, by time or by count. */
    public WindowedStream window(Windows windows) {
        return new WindowedStream(stream, key, windows);
    }

    /**
     * Appends columns to each row: aggregates of the rows in its frame, and any {@link Rolling#lag} or {@link Rolling#ema}. Where
     * there is event time, a row waits until the watermark is past it, and one that is already behind goes to {@link RowStream#lateRows()}.
     */
    public RowStream rolling(Rolling frame, Aggregate... columns) {
        return stream.then(frame.bind(stream, key, List.of(columns)));
    }

    /**
     * The best rows of each group so far, as an updating stream. Its key is the group's and the rank, if that is a column;
     * otherwise the group's alone for a top of one, or with the input's key if that has one.
     */
    public RowStream top(TopN top) {
        return stream.then(TopSpec.of(stream.shape(), key, top.ranks()));
    }

    /**
     * For the results of a window, grouped by {@code window_end} and any other columns: the best rows of each group, in order,
     * once the watermark reaches that end. The result is append-only.
     */
    public RowStream topPerWindow(TopN top) {
        return stream.then(WindowTopSpec.ofResults(stream.shape(), key, top.ranks()));
    }

    /** Keeps one row of each group. */
    public RowStream deduplicate(Keep keep) {
        return stream.then(keep.bind(stream.shape(), key));
    }

    /**
     * Passes each row on once the watermark is past it, in order of event time. Ties within a group keep their order of arrival.
     * A row that is already behind the watermark goes to {@link RowStream#lateRows()}.
     */
    public RowStream inEventTimeOrder() {
        return stream.then(ReorderSpec.of(stream.shape(), key));
    }

    RowStream stream() {
        return stream;
    }

    KeySelector key() {
        return key;
    }
}
