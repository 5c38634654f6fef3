package dev.tailrace.operators.internal.asof;

import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.steps.RowStash;
import dev.tailrace.operators.internal.steps.RowTally;

/** The rows that one change has deleted, by key, for as long as it has not given the key another. */
final class PendingEnds {
    private static final int NONE = 0;

    /** For each key, one more than the place of its row. */
    private final RowTally keys;

    private final RowStash rows = new RowStash();

    PendingEnds(Schema key) {
        keys = new RowTally(key);
    }

    void add(Row key, Row deleted) {
        keys.set(keys.intern(key), rows.add(deleted) + 1);
    }

    void cancel(Row key) {
        if (size() > 0) {
            keys.set(keys.intern(key), NONE);
        }
    }

    int size() {
        return keys.size();
    }

    /** Copies the row of a key, counting from 1. Returns false if it was replaced. */
    boolean load(int id, Row target) {
        if (keys.value(id) == NONE) {
            return false;
        }
        rows.load(keys.value(id) - 1, target);
        return true;
    }

    void clear() {
        keys.clear();
        rows.clear();
    }
}
