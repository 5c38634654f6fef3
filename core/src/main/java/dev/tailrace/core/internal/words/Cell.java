package dev.tailrace.core.internal.words;

/**
 * The place of one column in a row. It is a record so that the JIT folds its fields wherever the cell is a constant.
 *
 * @param form what the column's words hold
 * @param offset the column's first word
 * @param nullWord the word that holds its null bit
 * @param nullMask that bit, or 0 if the column is never NULL
 */
public record Cell(Form form, int offset, int nullWord, long nullMask) {
    /** How a value is held in words. */
    public enum Form {
        /** One signed word: a boolean (0 or 1), an integer, a timestamp or a decimal of up to 18 digits. */
        WORD,
        /** The IEEE 754 bits of a float64. */
        FLOAT,
        /** A signed 128-bit integer, low word first. */
        WIDE,
        /** A string or bytes, as {@link Texts} describes. */
        TEXT
    }

    public boolean nullable() {
        return nullMask != 0;
    }

    public boolean isNull(WordBuffer row) {
        return nullMask != 0 && (row.words[row.base + nullWord] & nullMask) != 0;
    }

    public void markPresent(WordBuffer row) {
        if (nullMask != 0) {
            row.words[row.base + nullWord] &= ~nullMask;
        }
    }

    public void setNull(WordBuffer row) {
        row.words[row.base + nullWord] |= nullMask;
        row.words[row.base + offset] = 0;
        if (form == Form.WIDE) {
            row.words[row.base + offset + 1] = 0;
        }
    }

    /** Copies this column of {@code source} to a cell of the same form in {@code target}, which owns its array. */
    public void copy(WordBuffer source, Cell to, WordBuffer target) {
        if (isNull(source)) {
            to.setNull(target);
            return;
        }
        to.markPresent(target);
        long word = Words.get(source, offset);
        if (form == Form.TEXT) {
            word = Texts.copy(word, source, target);
        } else if (form == Form.WIDE) {
            Words.put(target, to.offset + 1, Words.get(source, offset + 1));
        }
        Words.put(target, to.offset, word);
    }

    /** Orders two rows by this column: NULL first, numbers by value with NaN last, texts by their bytes. */
    public int compare(WordBuffer left, WordBuffer right) {
        if (isNull(left) || isNull(right)) {
            return Boolean.compare(isNull(right), isNull(left));
        }
        long a = Words.get(left, offset);
        long b = Words.get(right, offset);
        return switch (form) {
            case WORD -> Long.compare(a, b);
            case FLOAT -> Double.compare(Double.longBitsToDouble(a) + 0.0, Double.longBitsToDouble(b) + 0.0);
            case WIDE -> Decimals.compare(Words.get(left, offset + 1), a, Words.get(right, offset + 1), b);
            case TEXT -> Texts.compare(a, left, b, right);
        };
    }
}
