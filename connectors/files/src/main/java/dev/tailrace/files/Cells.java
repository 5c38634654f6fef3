package dev.tailrace.files;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;

/** The cells of one record without their padding, a character for each byte, in arrays that the next record reuses. */
final class Cells extends CsvCallbackHandler<Cells> {
    /** DOS programs end a file with it. */
    private static final char CONTROL_Z = 0x1A;

    private char[] chars = new char[256];
    /** Cell i lies from bounds[i] to bounds[i + 1]. */
    private int[] bounds = new int[16];

    private int count;

    int count() {
        return count;
    }

    boolean isBlankFrom(int index) {
        return index >= count || bounds[index] == bounds[count];
    }

    /** The cell's text, in {@code view} if it is ASCII. Other text allocates. */
    CharSequence text(int index, View view, TextDecoder decoder) throws BadValue {
        int allBits = 0;
        for (int i = bounds[index]; i < bounds[index + 1]; i++) {
            allBits |= chars[i];
        }
        if (allBits >= 0x80) {
            return decoder.decode(bytes(index));
        }
        view.chars = chars;
        view.start = bounds[index];
        view.length = bounds[index + 1] - bounds[index];
        return view;
    }

    /** The cell as well as it can be read, for a header or a message. */
    String label(int index) {
        return TextDecoder.decodeLeniently(bytes(index));
    }

    void clear() {
        count = 0;
    }

    @Override
    protected void beginRecord(long line) {
        clear();
    }

    @Override
    protected void addField(char[] source, int offset, int length, boolean quoted) {
        int from = offset;
        int to = offset + length;
        while (from < to && isPadding(source[from])) {
            from++;
        }
        while (from < to && isPadding(source[to - 1])) {
            to--;
        }
        int end = bounds[count] + to - from;
        if (end > chars.length) {
            chars = Arrays.copyOf(chars, Math.max(end, 2 * chars.length));
        }
        if (count + 1 == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * bounds.length);
        }
        System.arraycopy(source, from, chars, bounds[count], to - from);
        bounds[++count] = end;
    }

    @Override
    protected void setComment(char[] source, int offset, int length) {
        throw new IllegalStateException("The parser was built without comments.");
    }

    @Override
    protected void setEmpty() {
        clear();
    }

    @Override
    protected Cells buildRecord() {
        return this;
    }

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return count;
    }

    private byte[] bytes(int index) {
        return new String(chars, bounds[index], bounds[index + 1] - bounds[index])
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    private static boolean isPadding(char c) {
        return c <= ' ' && (c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == 0 || c == CONTROL_Z);
    }

    /** A window on one cell, valid until the next record. */
    static final class View implements CharSequence {
        private char[] chars = {};
        private int start;
        private int length;

        @Override
        public int length() {
            return length;
        }

        @Override
        public char charAt(int index) {
            return chars[start + Objects.checkIndex(index, length)];
        }

        @Override
        public CharSequence subSequence(int from, int to) {
            return toString().substring(from, to);
        }

        @Override
        public String toString() {
            return new String(chars, start, length);
        }
    }
}
