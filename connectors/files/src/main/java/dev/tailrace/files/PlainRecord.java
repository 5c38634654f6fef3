package dev.tailrace.files;

/**
 * Finds the line end and the separators of a record in one pass, eight bytes at a time. It takes quotes only where they
 * wrap a whole cell and hide nothing, and declines any other record.
 */
final class PlainRecord {
    static final int DECLINED = -1;

    private static final int MAX_CELLS = 1024;

    private final byte separator;
    /** Cell i lies between edges[i] and edges[i + 1], both excluded. */
    private final int[] edges = new int[MAX_CELLS + Long.BYTES + 1];

    private int count;
    private boolean quoted;

    PlainRecord(byte separator) {
        this.separator = separator;
    }

    /**
     * Returns the index of the line end, or {@link #DECLINED}.
     *
     * @param bytes with eight to spare after {@code limit}
     */
    int scan(byte[] bytes, int start, int limit) {
        long separators = EightBytes.repeat(separator);
        int cells = 0;
        int quotes = 0;
        edges[0] = start - 1;
        for (int at = start; at < limit && cells < MAX_CELLS; at += Long.BYTES) {
            long word = EightBytes.at(bytes, at);
            long breaks =
                    EightBytes.equal(word, EightBytes.repeat('\n')) | EightBytes.equal(word, EightBytes.repeat('\r'));
            long inRecord = (breaks - 1) & ~breaks;
            quotes += Long.bitCount(EightBytes.equal(word, EightBytes.repeat('"')) & inRecord);
            for (long found = EightBytes.equal(word, separators) & inRecord; found != 0; found &= found - 1) {
                edges[++cells] = at + EightBytes.first(found);
            }
            if (breaks != 0) {
                int end = at + EightBytes.first(breaks);
                edges[++cells] = end;
                count = cells;
                quoted = quotes > 0;
                return end < limit && (quotes == 0 || quotes == 2 * wrappedCells(bytes)) ? end : DECLINED;
            }
        }
        return DECLINED;
    }

    /** Shows the record that was scanned last. */
    void showIn(Cells cells, byte[] bytes) {
        cells.show(bytes, edges, count, quoted);
    }

    private int wrappedCells(byte[] bytes) {
        int wrapped = 0;
        for (int i = 0; i < count; i++) {
            int first = edges[i] + 1;
            int last = edges[i + 1] - 1;
            wrapped += first < last && bytes[first] == '"' && bytes[last] == '"' ? 1 : 0;
        }
        return wrapped;
    }
}
