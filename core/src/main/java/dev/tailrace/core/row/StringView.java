package dev.tailrace.core.row;

import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.Utf8;
import java.util.Objects;

/** The characters of one string column, decoded into an array that is reused for the next row. */
final class StringView implements CharSequence {
    private final Row row;
    /** ASCII stays packed, since decoding all of it would cost more than most readers spend. */
    private long[] packed = new long[4];

    private boolean isPacked;
    private char[] chars = {};
    private int length;

    StringView(Row row) {
        this.row = row;
    }

    StringView decode(long text) {
        int bytes = Texts.length(text);
        if (Texts.wordsFor(bytes) > packed.length) {
            packed = new long[Math.max(Texts.wordsFor(bytes), packed.length * 2)];
        }
        isPacked = Texts.copyIfAscii(text, row, packed);
        length = bytes;
        if (!isPacked) {
            decodeAny(text, bytes);
        }
        return this;
    }

    private void decodeAny(long text, int bytes) {
        if (bytes > chars.length) {
            chars = new char[Math.max(64, Math.max(bytes, chars.length * 2))];
        }
        length = 0;
        for (int i = 0; i < bytes; i += Utf8.sequenceLength(Texts.byteAt(text, row, i))) {
            length += Character.toChars(Utf8.codePointAt(text, row, i), chars, length);
        }
    }

    @Override
    public int length() {
        row.checkFresh();
        return length;
    }

    @Override
    public char charAt(int index) {
        Objects.checkIndex(index, length());
        return isPacked ? (char) (packed[index >>> 3] >>> (index << 3) & 0x7F) : chars[index];
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return toString().substring(start, end);
    }

    @Override
    public String toString() {
        char[] all = new char[length()];
        for (int i = 0; i < all.length; i++) {
            all[i] = charAt(i);
        }
        return new String(all);
    }
}
