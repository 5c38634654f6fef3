package dev.tailrace.core.row;

import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.Utf8;
import java.util.Objects;

/** The characters of one string column, decoded into an array that is reused for the next row. */
final class StringView implements CharSequence {
    private final Row row;
    private char[] chars = new char[16];
    private int length;

    StringView(Row row) {
        this.row = row;
    }

    StringView decode(long text) {
        int bytes = Texts.length(text);
        if (bytes > chars.length) {
            chars = new char[Math.max(bytes, chars.length * 2)];
        }
        if (Texts.isShort(text) && (text & 0x8080808080808080L) == 0) {
            for (int i = 0; i < 8; i++) {
                chars[i] = (char) (text >>> (8 * i) & 0x7F);
            }
            length = bytes;
        } else {
            decodeAny(text, bytes);
        }
        return this;
    }

    private void decodeAny(long text, int bytes) {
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
        return chars[Objects.checkIndex(index, length())];
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return toString().substring(start, end);
    }

    @Override
    public String toString() {
        return new String(chars, 0, length());
    }
}
