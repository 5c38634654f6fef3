package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.util.Arrays;

/**
 * The rows that a user's aggregate is handed, and the way between them and the state. An accumulator's words are the
 * length of its tail, then its fixed part. The tail, which holds long texts, is in a table.
 */
final class UserRows {
    final Row arguments;
    final RowBuilder accumulator;
    final Row other;
    final RowBuilder result;

    private final int fixedWords;
    private final Table tails;

    UserRows(Side.Tables tables, UserFunction function) {
        arguments = Rows.blank(function.arguments());
        accumulator = function.accumulator().newRow();
        other = Rows.blank(function.accumulator());
        result = function.result().newRow();
        fixedWords = Rows.layout(function.accumulator()).fixedWords();
        tails = tables.table("tails");
    }

    static int words(Schema accumulator) {
        return 1 + Rows.layout(accumulator).fixedWords();
    }

    void load(long[] state, int at, Group group, Row target) {
        int tail = (int) state[at];
        Words.resize(target, fixedWords + tail);
        Words.markComplete(target);
        System.arraycopy(state, at + 1, Words.array(target), 0, fixedWords);
        if (tail > 0) {
            int entry = tails.find(group.key, group.subKey);
            System.arraycopy(tails.read(entry), tails.valueAt(entry), Words.array(target), fixedWords, tail);
        }
    }

    void store(Row source, long[] state, int at, Group group) {
        int tail = Words.length(source) - fixedWords;
        if (tail == 0) {
            freeTail(state, at, group);
        } else {
            int entry = state[at] == 0
                    ? tails.insert(group.key, group.subKey, tail)
                    : tails.resize(tails.find(group.key, group.subKey), tail);
            System.arraycopy(Words.array(source), fixedWords, tails.edit(entry), tails.valueAt(entry), tail);
        }
        state[at] = tail;
        System.arraycopy(Words.array(source), 0, state, at + 1, fixedWords);
    }

    /** Goes back to zeros. */
    void reset(long[] state, int at, Group group) {
        freeTail(state, at, group);
        Arrays.fill(state, at, at + 1 + fixedWords, 0);
    }

    void freeTail(long[] state, int at, Group group) {
        if (state[at] != 0) {
            tails.remove(tails.find(group.key, group.subKey));
        }
    }
}
