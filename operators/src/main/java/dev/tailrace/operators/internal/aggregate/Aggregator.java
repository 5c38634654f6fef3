package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.row.Schema;

/** Aggregates that wait to hear from their operator. */
public interface Aggregator {
    /** Binds them, given the operator's own columns, which come first in a result. */
    Aggregation bind(Schema leading, Demands demands);
}
