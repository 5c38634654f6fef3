package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.aggregate.Accumulator;
import dev.tailrace.operators.internal.aggregate.Aggregation;
import dev.tailrace.operators.internal.aggregate.Group;

/**
 * The groups of one aggregating operator: an entry of accumulator words for each key and sub-key. It selects one at a time, and starts its result rows.
 */
final class Groups {

    final Table table;
    /** The selected group's key, as the operator's selector makes it. */
    final Row key;

    final Group selected;

    private final Accumulator accumulator;
    private final boolean hasSides;
    private final Cell[] keyCells;
    private final Cell[] resultCells;

    Groups(OperatorContext context, KeySelector selector, Aggregation aggregation, Table.Feature... features) {
        table = context.table("groups", features);
        selected = Group.open(context, selector, aggregation);
        key = selected.key;
        accumulator = aggregation.accumulator();
        hasSides = !aggregation.sides().isEmpty();
        keyCells = selector.to().toArray(Cell[]::new);
        resultCells = Rows.layout(aggregation.output()).cells().toArray(Cell[]::new);
    }

    /** Selects the group of a row, and returns its handle or {@link Table#NONE}. */
    int find(KeySelector selector, Row row, long rowSubKey) {
        selector.select(row, key);
        selected.subKey = rowSubKey;
        return table.find(key, rowSubKey);
    }

    /**
     * As {@link #find}, once {@link KeySelector#selectWord} has filled the key. Each template chooses between the two
     * itself: a choice made here would be compiled for the keys of every plan at once, and be too big to inline.
     */
    int findWord(long rowSubKey) {
        selected.subKey = rowSubKey;
        return table.findWord(Words.get(key, 0), rowSubKey);
    }

    void select(int group) {
        table.copyKey(group, key);
        selected.subKey = table.subKey(group);
    }

    /** Starts a result row with the selected group's key, which is its first columns. */
    void startResult(Row result) {
        Words.dropTail(result);
        for (int i = 0; i < keyCells.length; i++) {
            keyCells[i].copy(key, resultCells[i], result);
        }
    }

    /** Removes the selected group. */
    void remove(int group) {
        if (hasSides) {
            accumulator.clear(table.read(group), table.valueAt(group), selected);
        }
        table.remove(group);
    }
}
