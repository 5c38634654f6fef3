package dev.tailrace.operators.internal.join;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.state.CompoundKey;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Projection;
import org.jspecify.annotations.Nullable;

/**
 * One side of an unwindowed join: an entry for each row, in order of arrival within its key. If the side updates, a second table finds
 * a row by its values and event time, so that a withdrawal costs the same however many rows share its key.
 */
final class HeldRows {
    // An entry's own words: how many rows it matches, and the sub-key of the equal row before it.
    private static final int MATCHES = 0;
    private static final int TWIN = 1;
    private static final int OWN_WORDS = 2;
    private static final long NO_TWIN = 0;

    final Table rows;

    private final @Nullable Table byValue;
    private final RowLists lists;
    private final Tidy tidy;
    private final CompoundKey value = new CompoundKey();

    HeldRows(String name, Shape side, Projection copies, boolean expires, OperatorContext context) {
        rows = expires ? context.table(name, Table.Feature.TIMERS) : context.table(name);
        lists = new RowLists(rows, OWN_WORDS, expires);
        byValue = side.updating() ? context.table(name + " by value", Table.Feature.COMPOUND_KEYS) : null;
        tidy = new Tidy(side.schema(), copies, context);
    }

    /** The key's oldest entry, or {@link Table#NONE}. */
    int first(Row key) {
        return lists.first(key);
    }

    int after(Row key, int entry) {
        return lists.after(key, entry);
    }

    /** Of a side that does not update. */
    void remove(Row key, int entry) {
        lists.remove(key, entry);
    }

    void load(int entry, Row target) {
        lists.load(entry, target);
    }

    /** Returns how many rows it now matches. */
    long addMatches(int entry, long more) {
        long matches = rows.get(entry, MATCHES) + more;
        rows.set(entry, MATCHES, matches);
        return matches;
    }

    int add(Row key, Row row, long matches) {
        int entry = lists.add(key, row);
        rows.set(entry, MATCHES, matches);
        if (byValue != null) {
            int newest = find(byValue, key, row);
            if (newest == Table.NONE) {
                newest = byValue.insert(value.words(), Words.eventTime(row), 1);
            }
            rows.set(entry, TWIN, byValue.get(newest, 0));
            byValue.set(newest, 0, rows.subKey(entry));
        }
        return entry;
    }

    /** Removes the newest row that equals this one. Returns how many rows it matched, or -1 if none is held. */
    long withdraw(Row key, Row row) {
        Table index = requireNonNull(byValue);
        int newest = find(index, key, row);
        if (newest == Table.NONE) {
            return -1;
        }
        int entry = rows.find(key, index.get(newest, 0));
        long matches = rows.get(entry, MATCHES);
        long twin = rows.get(entry, TWIN);
        lists.remove(key, entry);
        if (twin == NO_TWIN) {
            index.remove(newest);
        } else {
            index.set(newest, 0, twin);
        }
        return matches;
    }

    /** Removes an entry whose time is up. Equal rows have one event time, so they all go at the same watermark. */
    void forget(int entry, Row key, Row scratch) {
        if (byValue != null && rows.get(entry, TWIN) == NO_TWIN) {
            load(entry, scratch);
            byValue.remove(find(byValue, key, scratch));
        }
        lists.remove(key, entry);
    }

    private int find(Table index, Row key, Row row) {
        return index.find(value.of(key).add(tidy.of(row)).words(), Words.eventTime(row));
    }
}
