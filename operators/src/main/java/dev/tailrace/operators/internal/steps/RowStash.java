package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import java.util.Arrays;

/** Copies of rows that are needed only until the end of a change, in one reused array. */
public final class RowStash {
    private long[] words = new long[64];
    private int used;

    /** Returns where the copy is. */
    public int add(Row row) {
        int at = used;
        used = Math.addExact(at, 2 + Words.length(row));
        if (used > words.length) {
            words = Arrays.copyOf(words, (int) Math.min(2L * used, Integer.MAX_VALUE - 8));
        }
        words[at] = Words.length(row);
        words[at + 1] = Words.eventTime(row);
        Words.copyTo(row, words, at + 2);
        return at;
    }

    public void load(int at, Row target) {
        Words.resize(target, (int) words[at]);
        Words.setEventTime(target, words[at + 1]);
        System.arraycopy(words, at + 2, Words.array(target), 0, Words.length(target));
    }

    public void clear() {
        used = 0;
    }
}
