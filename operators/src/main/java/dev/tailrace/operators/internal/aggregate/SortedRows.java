package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.state.CompoundKey;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.bag.RowBag;
import dev.tailrace.operators.internal.expr.Registers;

/** Sorted values that are too long for a sub-key: texts and wide decimals. */
final class SortedRows implements SortedValues {
    private final ValueRow scratch;
    private final RowBag bag;
    private final CompoundKey key = new CompoundKey();
    private final CompoundKey fromKey = new CompoundKey();

    SortedRows(Side.Tables tables, DataType type) {
        scratch = new ValueRow(type);
        bag = new RowBag(
                tables.table("sorted-rows", Table.Feature.COMPOUND_KEYS), scratch.row.schema(), scratch.cell::compare);
    }

    @Override
    public void add(long value, Registers registers, Group group) {
        bagOf(group).add(scratch.put(value, registers), 1);
    }

    @Override
    public boolean remove(long value, Registers registers, Group group) {
        return bagOf(group).remove(scratch.put(value, registers));
    }

    @Override
    public void addAll(Group group, Group from) {
        WordBuffer source = from.start(fromKey).words();
        for (long node = bag.of(source).first();
                node != RowBag.NONE;
                node = bag.of(source).next(node)) {
            bag.load(node, scratch.row);
            long copies = bag.copies(node);
            bagOf(group).add(scratch.row, copies);
        }
    }

    @Override
    public long extreme(boolean greatest, Registers registers, Group group) {
        RowBag values = bagOf(group);
        values.load(greatest ? values.last() : values.first(), scratch.row);
        return scratch.get(registers);
    }

    @Override
    public void clear(Group group) {
        bagOf(group).clear();
    }

    private RowBag bagOf(Group group) {
        return bag.of(group.start(key).words());
    }
}
