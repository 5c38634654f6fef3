package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.state.CompoundKey;
import dev.tailrace.core.internal.state.StoredRows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.row.DataType;

/**
 * The distinct values of each group, with their copies. One table finds a value in one look-up; another lists them
 * without gaps, for merging and clearing. The caller keeps their number. Methods act on what {@link #value} holds.
 */
final class DistinctValues {
    private static final int COPIES = 0;
    private static final int INDEX = 1;

    final ValueRow value;

    private final Table counts;
    private final Table list;
    private final CompoundKey key = new CompoundKey();

    DistinctValues(Side.Tables tables, DataType type) {
        value = new ValueRow(type);
        counts = tables.table("distinct-counts", Table.Feature.COMPOUND_KEYS);
        list = tables.table("distinct-list", Table.Feature.COMPOUND_KEYS);
    }

    /** Adds copies, and returns whether the value is new. */
    boolean add(Group group, long size, long copies) {
        int entry = find(group);
        boolean isNew = entry == Table.NONE;
        if (isNew) {
            entry = counts.insert(key.words(), 0, 2);
            counts.set(entry, INDEX, size);
            StoredRows.insert(list, group.start(key).words(), size, 0, value.row);
        }
        counts.set(entry, COPIES, counts.get(entry, COPIES) + copies);
        return isNew;
    }

    /** Removes one copy if there is one, and returns how many there were. It may leave another value in the row. */
    long remove(Group group, long size) {
        int entry = find(group);
        if (entry == Table.NONE) {
            return 0;
        }
        long copies = counts.get(entry, COPIES);
        if (copies > 1) {
            counts.set(entry, COPIES, copies - 1);
            return copies;
        }
        long gap = counts.get(entry, INDEX);
        counts.remove(entry);
        list.remove(load(group, size - 1));
        if (gap != size - 1) {
            StoredRows.put(list, group.start(key).words(), gap, 0, value.row);
            counts.set(find(group), INDEX, gap);
        }
        return copies;
    }

    /** Puts one of the group's values in the row, and returns its copies. */
    long select(Group group, long index) {
        load(group, index);
        return counts.get(find(group), COPIES);
    }

    void clear(Group group, long size) {
        for (long i = 0; i < size; i++) {
            list.remove(load(group, i));
            counts.remove(find(group));
        }
    }

    private int find(Group group) {
        return counts.find(group.start(key).add(value.row).words(), 0);
    }

    private int load(Group group, long index) {
        int entry = list.find(group.start(key).words(), index);
        StoredRows.load(list, entry, 0, value.row);
        return entry;
    }
}
