package dev.tailrace.files;

import dev.tailrace.files.RecordFramer.Step;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Splits text at LF, CRLF or CR, in bounded memory, and knows where each line starts. */
final class NumberedLines {
    private static final int READ_BYTES = 1 << 16;

    private final InputStream in;
    private final int maxBytes;
    private byte[] buffer = new byte[2 * READ_BYTES];
    private int limit;
    private boolean ended;
    /** The bytes of the input that came before the buffer. */
    private long passed;

    private int start;
    private int scanned;
    private int allBits;
    private long number = 1;
    private boolean inHand;
    /** Whether the rest of an overlong line, which was given at once, is still to be passed over. */
    private boolean discarding;

    private boolean afterReturn;

    NumberedLines(InputStream in, int maxBytes) {
        this.in = in;
        this.maxBytes = maxBytes;
    }

    /** Goes to where an earlier reading found a line, or to the end. Call it before the first {@link #next}. */
    void skipTo(long offset, long itsNumber) throws IOException {
        while (passed + limit < offset && !ended) {
            passed += limit + in.skip(offset - passed - limit);
            limit = 0;
            fill();
        }
        start = (int) Math.min(limit, offset - passed);
        scanned = start;
        number = itsNumber;
    }

    Step next(boolean mayWait) throws IOException {
        discarding |= inHand;
        inHand = false;
        while (true) {
            boolean whole = scan();
            if (discarding) {
                start = scanned;
                if (whole) {
                    beginNextLine();
                    continue;
                }
            } else if (whole || tooLong() || (ended && scanned > start)) {
                inHand = true;
                return Step.RECORD;
            }
            if (ended) {
                return Step.END;
            }
            if (!mayWait) {
                return Step.WOULD_WAIT;
            }
            fill();
        }
    }

    byte[] array() {
        return buffer;
    }

    int start() {
        return start;
    }

    /** Without the line end, and cut at the limit. */
    int length() {
        return Math.min(scanned - start, maxBytes);
    }

    boolean tooLong() {
        return scanned - start > maxBytes;
    }

    boolean isAscii() {
        return allBits >= 0;
    }

    /** DOS programs end a file with control-Z. */
    boolean isBlank() {
        int at = start;
        while (at < scanned && (CharWindow.isBlank(buffer[at]) || buffer[at] == 0x1A)) {
            at++;
        }
        return at == scanned && !tooLong();
    }

    /** From 1. */
    long number() {
        return number;
    }

    long offset() {
        return passed + start;
    }

    byte[] copy() {
        return Arrays.copyOfRange(buffer, start, start + length());
    }

    private void beginNextLine() {
        afterReturn = buffer[scanned] == '\r';
        start = ++scanned;
        number++;
        allBits = 0;
        discarding = false;
    }

    /** Advances to the line's end, and says whether that is in the buffer. */
    private boolean scan() {
        // A line ends at its CR, since on a pipe the LF might be long in coming.
        if (afterReturn && scanned < limit) {
            afterReturn = false;
            if (buffer[scanned] == '\n') {
                start = ++scanned;
            }
        }
        byte[] bytes = buffer;
        int bits = allBits;
        int at = scanned;
        while (at < limit && bytes[at] != '\n' && bytes[at] != '\r') {
            bits |= bytes[at++];
        }
        allBits = bits;
        scanned = at;
        return at < limit;
    }

    private void fill() throws IOException {
        if (buffer.length - limit < READ_BYTES) {
            int kept = limit - start;
            byte[] target = buffer.length - kept < READ_BYTES ? new byte[2 * buffer.length] : buffer;
            System.arraycopy(buffer, start, target, 0, kept);
            buffer = target;
            passed += start;
            scanned -= start;
            limit = kept;
            start = 0;
        }
        int read = in.read(buffer, limit, READ_BYTES);
        ended = read < 0;
        limit += Math.max(read, 0);
    }
}
