package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.state.CompoundKey;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.math.Floats;

/** Sorted values of one word: each is the sub-key of an entry that counts its copies. */
final class SortedWords implements SortedValues {
    private final Table table;
    private final boolean floats;
    private final CompoundKey key = new CompoundKey();
    private final CompoundKey fromKey = new CompoundKey();

    SortedWords(Side.Tables tables, boolean floats) {
        this.table = tables.table("sorted-words", Table.Feature.ORDER, Table.Feature.COMPOUND_KEYS);
        this.floats = floats;
    }

    @Override
    public void add(long value, Registers registers, Group group) {
        addCopies(group.start(key).words(), subKey(value), 1);
    }

    @Override
    public boolean remove(long value, Registers registers, Group group) {
        int entry = table.find(group.start(key).words(), subKey(value));
        if (entry == Table.NONE) {
            return false;
        }
        long left = table.get(entry, 0) - 1;
        if (left == 0) {
            table.remove(entry);
        } else {
            table.set(entry, 0, left);
        }
        return true;
    }

    @Override
    public void addAll(Group group, Group from) {
        WordBuffer target = group.start(key).words();
        for (int entry = least(from.start(fromKey).words());
                entry != Table.NONE;
                entry = table.order().after(entry)) {
            addCopies(target, table.subKey(entry), table.get(entry, 0));
        }
    }

    @Override
    public long extreme(boolean greatest, Registers registers, Group group) {
        WordBuffer words = group.start(key).words();
        long subKey = table.subKey(greatest ? table.order().floor(words, Long.MAX_VALUE) : least(words));
        return floats ? mirrorNegative(subKey) : subKey;
    }

    @Override
    public void clear(Group group) {
        WordBuffer words = group.start(key).words();
        for (int entry; (entry = least(words)) != Table.NONE; ) {
            table.remove(entry);
        }
    }

    private void addCopies(WordBuffer words, long subKey, long copies) {
        int entry = table.find(words, subKey);
        if (entry == Table.NONE) {
            entry = table.insert(words, subKey, 1);
        }
        table.set(entry, 0, table.get(entry, 0) + copies);
    }

    private int least(WordBuffer words) {
        return table.order().ceiling(words, Long.MIN_VALUE);
    }

    private long subKey(long value) {
        return floats ? mirrorNegative(Floats.canonical(value)) : value;
    }

    /** Turns the bits of a float64 into a word with the same order, and back. */
    private static long mirrorNegative(long bits) {
        return bits ^ (bits >> 63 >>> 1);
    }
}
