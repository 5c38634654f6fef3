package dev.tailrace.files;

/** Finds where the whole lines of a block end. */
final class LineEnds {
    private LineEnds() {}

    /** The place after the last line end, or {@code from} if there is none. */
    static int last(byte[] bytes, int from, int to) {
        for (int i = to - 1; i >= from; i--) {
            if (bytes[i] == '\n' || bytes[i] == '\r') {
                // In little-endian UTF-16 a zero byte completes it.
                return i + 1 < to && bytes[i + 1] == 0 ? i + 2 : i + 1;
            }
        }
        return from;
    }
}
