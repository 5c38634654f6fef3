package dev.tailrace.operators.internal.ordered;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.state.CompoundKey;
import dev.tailrace.core.internal.state.StoredRows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.state.Timers;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;

/** Rows that wait for the watermark. Each key and time has one entry, with a timer and its first row; any others lie apart. */
final class Moments {
    /** A moment's own word. */
    private static final int OTHERS = 0;

    final Timers timers;

    private final Table moments;
    private final Table others;
    private final Row key;
    private final CompoundKey compound = new CompoundKey();

    Moments(OperatorContext context, Row key) {
        this.key = key;
        moments = context.table("moments", Table.Feature.TIMERS);
        context.resultsAwait(moments, false);
        others = context.table("peers", Table.Feature.COMPOUND_KEYS);
        timers = moments.timers();
    }

    void add(Row row) {
        long time = Words.eventTime(row);
        int moment = moments.find(key, time);
        if (moment == Table.NONE) {
            timers.set(StoredRows.insert(moments, key, time, 1, row), time);
        } else {
            long number = moments.get(moment, OTHERS);
            moments.set(moment, OTHERS, number + 1);
            StoredRows.insert(others, compound.of(key).add(time).words(), number, 0, row);
        }
    }

    /** Removes a moment, leaving its key in the buffer and its rows in the list. */
    void take(int moment, RowList rows) {
        long time = moments.subKey(moment);
        long count = moments.get(moment, OTHERS);
        moments.copyKey(moment, key);
        rows.clear();
        StoredRows.load(moments, moment, 1, rows.add());
        moments.remove(moment);
        for (long number = 0; number < count; number++) {
            int entry = others.find(compound.of(key).add(time).words(), number);
            StoredRows.load(others, entry, 0, rows.add());
            others.remove(entry);
        }
    }
}
