package dev.tailrace.operators;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.operators.internal.steps.RunningAggregateSpec;

/** A stream with a key, ready to be aggregated. */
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
        return stream.then(RunningAggregateSpec.of(stream.shape(), key, stream.bind(aggregates)));
    }

    /** Divides each group further, by time or by count. */
    public WindowedStream window(Windows windows) {
        return new WindowedStream(stream, key, windows);
    }

    RowStream stream() {
        return stream;
    }

    KeySelector key() {
        return key;
    }
}
