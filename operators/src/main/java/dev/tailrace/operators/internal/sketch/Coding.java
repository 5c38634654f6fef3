package dev.tailrace.operators.internal.sketch;

import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.expr.Types;

/** Writes the values of one type as <em>items</em>: words that are equal when the values are, and sort as they do. */
record Coding(Cell.Form form) {
    static Coding of(DataType type) {
        if (Types.isText(type)) {
            return new Coding(Cell.Form.TEXT);
        }
        return new Coding(Types.isWide(type) ? Cell.Form.WIDE : Types.isFloat(type) ? Cell.Form.FLOAT : Cell.Form.WORD);
    }

    /** Appends what an evaluator returned, and gives its length in bytes. */
    int encode(long value, Registers registers, WordBuffer item) {
        int at = Words.length(item);
        int bytes = form == Cell.Form.TEXT ? Texts.length(value) : form == Cell.Form.WIDE ? 2 * Long.BYTES : Long.BYTES;
        Words.resize(item, at + Texts.wordsFor(bytes));
        if (form == Cell.Form.TEXT) {
            for (int i = 0; i < Texts.wordsFor(bytes); i++) {
                Words.put(item, at + i, Long.reverseBytes(Texts.word(value, registers.texts, i)) ^ Long.MIN_VALUE);
            }
        } else if (form == Cell.Form.WIDE) {
            Words.put(item, at, registers.high);
            Words.put(item, at + 1, value ^ Long.MIN_VALUE);
        } else {
            Words.put(item, at, form == Cell.Form.FLOAT ? Magnitudes.ofFloat(value) : value);
        }
        return bytes;
    }

    /** An item's value, as an evaluator would return it. */
    long decode(long[] words, int at, int bytes, Registers registers) {
        if (form == Cell.Form.TEXT) {
            int start = Words.length(registers.texts);
            Words.resize(registers.texts, start + Texts.wordsFor(bytes));
            for (int i = 0; i < Texts.wordsFor(bytes); i++) {
                Words.put(registers.texts, start + i, Long.reverseBytes(words[at + i] ^ Long.MIN_VALUE));
            }
            return Texts.seal(registers.texts, start, bytes);
        }
        if (form == Cell.Form.WIDE) {
            registers.high = words[at];
            return words[at + 1] ^ Long.MIN_VALUE;
        }
        return form == Cell.Form.FLOAT ? Magnitudes.toFloat(words[at]) : words[at];
    }

    static int compare(long[] left, int leftAt, int leftBytes, long[] right, int rightAt, int rightBytes) {
        for (int i = 0, shared = Texts.wordsFor(Math.min(leftBytes, rightBytes)); i < shared; i++) {
            if (left[leftAt + i] != right[rightAt + i]) {
                return Long.compare(left[leftAt + i], right[rightAt + i]);
            }
        }
        return Integer.compare(leftBytes, rightBytes);
    }
}
