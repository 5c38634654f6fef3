package dev.tailrace.operators.internal.join;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.state.CompoundKey;
import dev.tailrace.core.internal.state.StoredRows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.row.Row;

/**
 * One side of an interval or window join. An instant is the rows of one key at one time: it has an ordered entry, which counts them and
 * carries their timer, and each row has an entry of its own.
 */
final class TimedRows {
    // A row's one word of its own says whether it has had a match.
    private static final int OWN_WORDS = 1;

    final Table instants;

    private final Table rows;
    private final CompoundKey instant = new CompoundKey();

    TimedRows(String name, OperatorContext context) {
        instants = context.table(name + " instants", Table.Feature.ORDER, Table.Feature.TIMERS);
        rows = context.table(name, Table.Feature.COMPOUND_KEYS);
    }

    void add(Row key, long time, long deadline, Row row, boolean matched) {
        int entry = instants.find(key, time);
        if (entry == Table.NONE) {
            entry = instants.insert(key, time, 1);
            instants.timers().set(entry, deadline);
        }
        long count = open(key, entry);
        instants.set(entry, 0, count + 1);
        rows.set(StoredRows.insert(rows, instant.words(), count, OWN_WORDS, row), 0, matched ? 1 : 0);
    }

    /** Selects an instant for {@link #load}, and returns how many rows it has. */
    long open(Row key, int entry) {
        instant.of(key).add(instants.subKey(entry));
        return instants.get(entry, 0);
    }

    /** Copies one of the instant's rows, by order of arrival, and returns its handle. */
    int load(long index, Row target) {
        int row = rows.find(instant.words(), index);
        StoredRows.load(rows, row, OWN_WORDS, target);
        return row;
    }

    /** Returns whether this is the row's first match. */
    boolean markMatched(int row) {
        if (rows.get(row, 0) != 0) {
            return false;
        }
        rows.set(row, 0, 1);
        return true;
    }

    /** Returns whether the row ever had a match. */
    boolean remove(int row) {
        boolean matched = rows.get(row, 0) != 0;
        rows.remove(row);
        return matched;
    }
}
