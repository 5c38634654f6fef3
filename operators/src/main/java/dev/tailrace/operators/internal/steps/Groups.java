package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.aggregate.Aggregation;
import dev.tailrace.operators.internal.aggregate.KeptTexts;
import dev.tailrace.operators.internal.expr.Registers;
import java.util.stream.IntStream;

/**
 * The groups of one aggregating operator: an entry of accumulator words for each key and sub-key. It also keeps the long
 * texts of the group that is selected, and starts its result rows.
 */
final class Groups implements KeptTexts {
    /** Stands in the accumulator's words for a text that is in a table. Its low byte is zero, so it is never short. */
    private static final long KEPT = 1L << 32;

    final Table table;
    /** The selected group's key, as the operator's selector makes it. */
    final Row key;

    long subKey;

    private final Table[] texts;
    private final Cell[] keyCells;
    private final Cell[] resultCells;

    Groups(OperatorContext context, KeySelector selector, Aggregation aggregation, Table.Feature... features) {
        table = context.table("groups", features);
        key = selector.newKey();
        texts = IntStream.range(0, aggregation.textSlots())
                .mapToObj(slot -> context.table("texts-" + slot))
                .toArray(Table[]::new);
        keyCells = selector.to().toArray(Cell[]::new);
        resultCells = Rows.layout(aggregation.output()).cells().toArray(Cell[]::new);
    }

    /** Selects the group of a row, and returns its handle or {@link Table#NONE}. */
    int find(KeySelector selector, Row row, long rowSubKey) {
        selector.select(row, key);
        subKey = rowSubKey;
        return table.find(key, rowSubKey);
    }

    /**
     * As {@link #find}, once {@link KeySelector#selectWord} has filled the key. Each template chooses between the two
     * itself: a choice made here would be compiled for the keys of every plan at once, and be too big to inline.
     */
    int findWord(long rowSubKey) {
        subKey = rowSubKey;
        return table.findWord(Words.get(key, 0), rowSubKey);
    }

    void select(int group) {
        table.copyKey(group, key);
        subKey = table.subKey(group);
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
        table.remove(group);
        for (Table slot : texts) {
            int entry = slot.find(key, subKey);
            if (entry != Table.NONE) {
                slot.remove(entry);
            }
        }
    }

    @Override
    public long keep(int slot, long text, Registers registers) {
        return Texts.isShort(text) ? text : keepLong(texts[slot], text, registers);
    }

    @Override
    public long recall(int slot, long kept, Registers registers) {
        return Texts.isShort(kept) ? kept : recallLong(texts[slot], registers);
    }

    /** The value is the length in bytes, then the bytes. */
    private long keepLong(Table slot, long text, Registers registers) {
        int words = Texts.wordsFor(Texts.length(text));
        int entry = slot.find(key, subKey);
        entry = entry == Table.NONE ? slot.insert(key, subKey, 1 + words) : slot.resize(entry, 1 + words);
        long[] page = slot.edit(entry);
        int at = slot.valueAt(entry);
        page[at] = Texts.length(text);
        for (int i = 0; i < words; i++) {
            page[at + 1 + i] = Texts.word(text, registers.texts, i);
        }
        return KEPT;
    }

    private long recallLong(Table slot, Registers registers) {
        int entry = slot.find(key, subKey);
        long[] page = slot.read(entry);
        int at = slot.valueAt(entry);
        return Texts.append(page, at + 1, (int) page[at], registers.texts);
    }
}
