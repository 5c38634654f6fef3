package dev.tailrace.operators.internal.asof;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.state.CompoundKey;
import dev.tailrace.core.internal.state.StoredRows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.state.Timers;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.row.Row;

/** The left rows whose results a version may yet correct, in order of the time that they asked about, and then of arrival. */
final class OpenResults {
    /** Before a row stands the index of its horizon. */
    private static final int OWN_WORDS = 1;

    private final OperatorContext context;

    /** For each key and target, how many rows asked. */
    private final Table targets;

    private final Table rows;
    private final Row key;
    private final CompoundKey rowKey = new CompoundKey();

    /** Every call is about whatever {@code key} then holds. */
    OpenResults(OperatorContext context, Row key) {
        this.context = context;
        this.targets = context.table("open times", Table.Feature.TIMERS, Table.Feature.ORDER);
        this.rows = context.table("open rows", Table.Feature.COMPOUND_KEYS);
        this.key = key;
    }

    void add(long target, Row row, int horizon) {
        int entry = targets.find(key, target);
        if (entry == Table.NONE) {
            entry = targets.insert(key, target, 1);
            targets.timers().set(entry, target);
        }
        long number = count(entry);
        targets.set(entry, 0, number + 1);
        rows.set(StoredRows.insert(rows, keyOfRows(entry), number, OWN_WORDS, row), 0, horizon);
    }

    /** The entry of the first target at or after this time, or {@link Table#NONE}. */
    int from(long time) {
        return targets.order().ceiling(key, time);
    }

    int after(int entry) {
        return targets.order().after(entry);
    }

    long target(int entry) {
        return targets.subKey(entry);
    }

    long count(int entry) {
        return targets.get(entry, 0);
    }

    /** Copies one of a target's rows, and returns the index of its horizon. */
    int load(int entry, long number, Row row) {
        int stored = rows.find(keyOfRows(entry), number);
        StoredRows.load(rows, stored, OWN_WORDS, row);
        return (int) rows.get(stored, 0);
    }

    /** Forgets the rows whose results this watermark has made final. It changes the key. */
    void close(long watermark) {
        Timers timers = targets.timers();
        long passed = watermark == Times.END ? watermark : watermark - 1;
        for (int entry; (entry = timers.firstDue(passed)) != Table.NONE; ) {
            targets.copyKey(entry, key);
            context.firing(target(entry), timers.keyGroup(entry), key);
            for (long number = count(entry) - 1; number >= 0; number--) {
                rows.remove(rows.find(keyOfRows(entry), number));
            }
            targets.remove(entry);
        }
    }

    private WordBuffer keyOfRows(int entry) {
        return rowKey.of(key).add(target(entry)).words();
    }
}
