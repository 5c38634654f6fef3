package dev.tailrace.files;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;

/**
 * The cells of one record without their padding, valid until the next. Those of a {@link PlainRecord} stay where they were
 * read; those that the parser gives are copied.
 */
final class Cells extends CsvCallbackHandler<Cells> {
    /** DOS programs end a file with it. */
    private static final byte CONTROL_Z = 0x1A;

    private final View scratch = new View();
    private byte[] copies = new byte[256];
    private int[] edgesOfCopies = new int[16];

    private byte[] bytes = copies;
    /** Cell i lies between edges[i] and edges[i + 1], both excluded. */
    private int[] edges = edgesOfCopies;

    private int count;
    private boolean mayHaveQuotes;

    /** @param mayHaveQuotes whether a cell that starts with a quote is still wrapped in a pair */
    void show(byte[] bytes, int[] edges, int count, boolean mayHaveQuotes) {
        // Storing a reference costs a barrier of the collector, and these seldom change.
        if (this.bytes != bytes || this.edges != edges) {
            this.bytes = bytes;
            this.edges = edges;
        }
        this.count = count;
        this.mayHaveQuotes = mayHaveQuotes;
    }

    int count() {
        return count;
    }

    boolean isBlankFrom(int index) {
        for (int i = index; i < count; i++) {
            if (!find(i).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /** Points the view at a cell, whatever its encoding. */
    View raw(int index, View view) {
        int from = edges[index] + 1;
        int to = edges[index + 1];
        if (mayHaveQuotes && bytes[from] == '"') {
            from++;
            to--;
        }
        while (from < to && isPadding(bytes[from])) {
            from++;
        }
        while (from < to && isPadding(bytes[to - 1])) {
            to--;
        }
        if (view.bytes != bytes) {
            view.bytes = bytes;
        }
        view.from = from;
        view.to = to;
        return view;
    }

    /** The cell's text, in {@code view} if it is ASCII. Other text allocates. */
    CharSequence text(int index, View view, TextDecoder decoder) throws BadValue {
        return raw(index, view).decoded(decoder);
    }

    /** The cell as well as it can be read, for a header or a message. */
    String label(int index) {
        return TextDecoder.decodeLeniently(find(index).copy());
    }

    void clear() {
        show(copies, edgesOfCopies, 0, false);
    }

    @Override
    protected void beginRecord(long line) {
        clear();
    }

    @Override
    protected void addField(char[] source, int offset, int length, boolean quoted) {
        int start = edgesOfCopies[count] + 1;
        int room = start + length + 2 * Long.BYTES;
        if (room > copies.length) {
            copies = Arrays.copyOf(copies, Math.max(room, 2 * copies.length));
        }
        if (count + 1 == edgesOfCopies.length) {
            edgesOfCopies = Arrays.copyOf(edgesOfCopies, 2 * edgesOfCopies.length);
        }
        for (int i = 0; i < length; i++) {
            copies[start + i] = (byte) source[offset + i];
        }
        edgesOfCopies[count + 1] = start + length;
        show(copies, edgesOfCopies, count + 1, false);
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

    private View find(int index) {
        return raw(index, scratch);
    }

    private static boolean isPadding(byte c) {
        return c <= ' ' && (c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == 0 || c == CONTROL_Z);
    }

    /** A window on one cell, valid until the next record. Its array has eight bytes to spare after any cell. */
    static final class View implements CharSequence {
        private byte[] bytes = {};
        private int from;
        private int to;

        byte[] array() {
            return bytes;
        }

        int from() {
            return from;
        }

        int to() {
            return to;
        }

        /** This view if it is ASCII. Other text allocates. */
        CharSequence decoded(TextDecoder decoder) throws BadValue {
            return isAscii() ? this : decoder.decode(copy());
        }

        private boolean isAscii() {
            long allBits = 0;
            int at = from;
            for (; to - at >= Long.BYTES; at += Long.BYTES) {
                allBits |= EightBytes.at(bytes, at);
            }
            allBits |= EightBytes.at(bytes, at) & ((1L << (Byte.SIZE * (to - at))) - 1);
            return (allBits & EightBytes.HIGH_BITS) == 0;
        }

        @Override
        public boolean isEmpty() {
            return from == to;
        }

        @Override
        public int length() {
            return to - from;
        }

        @Override
        public char charAt(int index) {
            return (char) (bytes[from + Objects.checkIndex(index, to - from)] & 0xFF);
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return toString().substring(start, end);
        }

        @Override
        public String toString() {
            return new String(bytes, from, to - from, StandardCharsets.ISO_8859_1);
        }

        private byte[] copy() {
            return Arrays.copyOfRange(bytes, from, to);
        }
    }
}
