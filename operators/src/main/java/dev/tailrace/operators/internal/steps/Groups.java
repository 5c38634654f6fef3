package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.Prefetch;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.aggregate.Accumulator;
import dev.tailrace.operators.internal.aggregate.Aggregation;
import dev.tailrace.operators.internal.aggregate.Group;
import java.util.Arrays;

/**
 * The groups of one aggregating operator: an entry for each key and sub-key, with some words of the operator's own and then
 * the accumulators'. It selects one group at a time, and starts its result rows.
 */
public final class Groups {
    public final Table table;
    /** The selected group's key, as the operator's selector makes it. */
    public final Row key;

    public final Group selected;
    /** Another group of the same key, to merge from. */
    public final Group other;

    public final Prefetch prefetch;

    private final Accumulator accumulator;
    private final int ownWords;
    private final int stateWords;
    private final boolean hasSides;
    private final Cell[] keyCells;
    private final Cell[] resultCells;

    public Groups(
            OperatorContext context,
            KeySelector selector,
            Aggregation aggregation,
            int ownWords,
            Table.Feature... features) {
        this.ownWords = ownWords;
        table = context.table("groups", features);
        prefetch = new Prefetch(table);
        selected = Group.open(context, selector, aggregation);
        other = selected.sibling();
        key = selected.key;
        accumulator = aggregation.accumulator();
        stateWords = aggregation.stateWords();
        hasSides = !aggregation.sides().isEmpty();
        keyCells = selector.to().toArray(Cell[]::new);
        resultCells = Rows.layout(aggregation.output()).cells().toArray(Cell[]::new);
    }

    /** Selects a group of the key, and returns its handle or {@link Table#NONE}. */
    public int find(long subKey) {
        selected.subKey = subKey;
        return table.find(key, subKey);
    }

    /**
     * As {@link #find}, once {@link KeySelector#selectWord} has filled the key. Each template chooses between the two itself:
     * a choice made here would be compiled for the keys of every plan at once, and be too big to inline.
     */
    public int findWord(long subKey) {
        selected.subKey = subKey;
        return table.findWord(Words.get(key, 0), subKey);
    }

    /** Selects a group by its handle, and returns its sub-key. */
    public long select(int group) {
        table.copyKey(group, key);
        selected.subKey = table.subKey(group);
        return selected.subKey;
    }

    /** Adds the selected group. A template passes its constant accumulator, so that the call is inlined. */
    public int open(Accumulator constant) {
        int group = table.insert(key, selected.subKey, ownWords + stateWords);
        constant.open(table.edit(group), stateAt(group));
        return group;
    }

    /** Where the accumulators of one of the key's groups start. */
    public int stateAt(int group) {
        return Table.valueAt(group, key) + ownWords;
    }

    /** Starts a result row with the selected group's key, which is its first columns. */
    public void startResult(Row result) {
        Words.dropTail(result);
        for (int i = 0; i < keyCells.length; i++) {
            keyCells[i].copy(key, resultCells[i], result);
        }
    }

    /** Makes the selected group's accumulators forget their rows. */
    public void empty(int group) {
        int at = stateAt(group);
        accumulator.clear(table.edit(group), at, selected);
        Arrays.fill(table.edit(group), at, at + stateWords, 0);
        accumulator.open(table.edit(group), at);
    }

    /** Removes the selected group. */
    public void remove(int group) {
        if (hasSides) {
            accumulator.clear(table.read(group), stateAt(group), selected);
        }
        table.remove(group);
    }
}
