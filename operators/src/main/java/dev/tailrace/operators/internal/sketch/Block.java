package dev.tailrace.operators.internal.sketch;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.operators.internal.aggregate.Group;
import dev.tailrace.operators.internal.aggregate.Side;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The words of one group's sketch. They are an entry of a side table, so that a small group pays only for what it
 * holds, and an empty one has no entry. One block serves a running operator, and is pointed at each group in turn.
 */
final class Block {
    private static final long[] NO_WORDS = {};

    /** A row's item, another group's words, or a result that is being worked out. */
    final WordBuffer incoming = Words.newBuffer();

    private final WordBuffer scratch = Words.newBuffer();
    private final Table table;
    private @Nullable Group group;
    private int entry;
    private int length;

    Block(Side.Tables tables) {
        table = tables.table("sketches");
    }

    Block select(Group selected) {
        group = selected;
        entry = table.find(selected.key, selected.subKey);
        length = entry == Table.NONE ? 0 : table.valueLength(entry);
        return this;
    }

    int length() {
        return length;
    }

    /** The array that holds the words, from {@link #at}. Both hold until the length changes. */
    long[] read() {
        return length == 0 ? NO_WORDS : table.read(entry);
    }

    long[] edit() {
        return table.edit(entry);
    }

    int at() {
        return length == 0 ? 0 : table.valueAt(entry);
    }

    /** Cuts the words, or extends them with zeros. */
    void resize(int words) {
        if (words == length) {
            return;
        }
        if (length == 0) {
            Group owner = requireNonNull(group);
            entry = table.insert(owner.key, owner.subKey, words);
        } else if (words == 0) {
            table.remove(entry);
        } else {
            entry = table.resize(entry, words);
        }
        length = words;
    }

    /** Opens a gap of zeros. */
    void insert(int place, int words) {
        int moved = length - place;
        resize(length + words);
        long[] page = edit();
        int gap = at() + place;
        System.arraycopy(page, gap, page, gap + words, moved);
        Arrays.fill(page, gap, gap + words, 0);
    }

    /** A copy of the words, from index zero, which holds until the next is made. */
    long[] copy() {
        return copyTo(scratch);
    }

    /** Copies the words to the start of a buffer. */
    long[] copyTo(WordBuffer buffer) {
        Words.resize(buffer, length);
        System.arraycopy(read(), at(), Words.array(buffer), 0, length);
        return Words.array(buffer);
    }
}
