package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.operators.internal.expr.Registers;

/** Holds one text for each group, if it is too long for a word. An entry is the length in bytes, then the bytes. */
final class KeptText {
    /** Stands in the accumulator's words for a text that is in the table. Its low byte is zero, so it is never short. */
    private static final long KEPT = 1L << 32;

    private final Table table;

    KeptText(Side.Tables tables) {
        table = tables.table("texts");
    }

    /** Replaces the group's text with one whose home is the registers, and returns the word to put in the state. */
    long keep(long text, Registers registers, Group group) {
        return Texts.isShort(text) ? text : keepLong(text, registers, group);
    }

    /** Turns a word that {@link #keep} returned back into a text whose home is the registers. */
    long recall(long kept, Registers registers, Group group) {
        return Texts.isShort(kept) ? kept : recallLong(registers, group);
    }

    void clear(Group group) {
        int entry = table.find(group.key, group.subKey);
        if (entry != Table.NONE) {
            table.remove(entry);
        }
    }

    private long keepLong(long text, Registers registers, Group group) {
        int words = Texts.wordsFor(Texts.length(text));
        int entry = table.find(group.key, group.subKey);
        entry = entry == Table.NONE ? table.insert(group.key, group.subKey, 1 + words) : table.resize(entry, 1 + words);
        long[] page = table.edit(entry);
        int at = table.valueAt(entry);
        page[at] = Texts.length(text);
        for (int i = 0; i < words; i++) {
            page[at + 1 + i] = Texts.word(text, registers.texts, i);
        }
        return KEPT;
    }

    private long recallLong(Registers registers, Group group) {
        int entry = table.find(group.key, group.subKey);
        long[] page = table.read(entry);
        int at = table.valueAt(entry);
        return Texts.append(page, at + 1, (int) page[at], registers.texts);
    }
}
