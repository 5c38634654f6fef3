package dev.tailrace.operators;

import dev.tailrace.core.internal.plan.Graph;
import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.operators.internal.steps.Checks;
import dev.tailrace.operators.internal.upsert.UpsertSpec;
import java.time.Duration;
import java.util.List;

/**
 * Rows that replace one another by key, from {@link RowStream#upsertBy}. Say how long each is held to get the stream.
 *
 * <p>It belongs to its pipeline: use it on the thread that builds that, before a job starts.
 */
public final class Upserts {
    private final RowStream rows;
    private final KeySelector key;

    Upserts(RowStream rows, KeySelector key) {
        this.rows = rows;
        this.key = key;
    }

    /**
     * Holds a key's row until the watermark reaches the latest event time that the key has had, plus this. The row is then
     * forgotten, not withdrawn: results stand, a later row of the key is an insert, and a later delete is unmatched. So make
     * this longer than the size plus the allowed lateness of any window that follows.
     */
    public RowStream retain(Duration eventTime) {
        Checks.timed("retain", rows.shape());
        return build(Durations.positive("The retention", eventTime).toNanos());
    }

    /** Holds each row until it is deleted, so state grows with the number of keys. */
    public RowStream retainForever() {
        return build(UpsertSpec.FOR_EVER);
    }

    private RowStream build(long retention) {
        Graph graph = rows.graph();
        List<Port> inputs = graph.withDeletes(rows.port(), key.schema().names());
        return new RowStream(
                graph, graph.addOperator(UpsertSpec.of(rows.shape(), key, retention, inputs.size()), inputs));
    }
}
