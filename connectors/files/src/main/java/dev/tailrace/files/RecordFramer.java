package dev.tailrace.files;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * Finds where each CSV record ends, before a parser sees it.
 *
 * <p>A parser that pulls from a stream cannot say whether its next record would block, cannot go on after a broken
 * one, and has forgotten the bytes of a record by the time it proves bad. Handing it whole, well-formed records solves
 * all three, and bounds the memory that one record can take.
 */
final class RecordFramer {
    enum Step {
        RECORD,
        /** The next record has not wholly arrived, and the caller would not wait. */
        WOULD_WAIT,
        END
    }

    enum Fault {
        NONE,
        TOO_LONG,
        TOO_WIDE,
        BAD_QUOTE
    }

    private enum State {
        CELL_START,
        LEADING_PADDING,
        TEXT,
        QUOTED,
        /** Just past a quote that closes the cell, unless another follows. */
        CLOSED,
        TRAILING_PADDING
    }

    /** As many as a spreadsheet has columns, and more than a {@link PlainRecord} has, so those need no count. */
    static final int MAX_CELLS = 16_384;

    private static final int READ_BYTES = 1 << 16;

    /** Lets a reader take eight bytes at a time up to the limit. */
    private static final int SPARE_BYTES = 2 * Long.BYTES;

    private final InputStream in;
    private final PlainRecord plainRecord;
    private final byte separator;
    private final int maxRecordBytes;
    private byte[] buffer = new byte[2 * READ_BYTES];
    private int limit;
    private boolean inputEnded;
    /** The bytes of the input that came before the buffer. */
    private long passed;

    // The record in hand, or the one being scanned.
    private int start;
    private int scanned;
    private long line = 1;
    private State state = State.CELL_START;
    private int separators;
    private int innerBreaks;
    private int firstLineLength;
    private byte previous;
    private boolean plain;
    private boolean badQuote;
    private boolean paddedQuote;

    private boolean inHand;
    private int length;
    private Fault fault = Fault.NONE;
    private boolean afterCarriageReturn;

    RecordFramer(InputStream in, char separator, int maxRecordBytes) {
        this.in = in;
        this.separator = (byte) separator;
        plainRecord = new PlainRecord(this.separator);
        this.maxRecordBytes = maxRecordBytes;
    }

    /** Passes over whole lines, whatever quotes they hold. Call it before the first {@link #next}. */
    void skipLines(long count) throws IOException {
        while (line <= count && (scanned < limit || fill())) {
            dropLineFeedAfterReturn();
            while (scanned < limit && !isBreak(buffer[scanned])) {
                scanned++;
            }
            start = scanned;
            if (scanned < limit) {
                beginAfter(scanned);
            }
        }
    }

    /** Moves on to a record that an earlier reading found, or to the end. Call it before the first {@link #next}. */
    void skipTo(long offset, long itsLine) throws IOException {
        while (passed + limit < offset && !inputEnded) {
            passed += limit + in.skip(offset - passed - limit);
            start = 0;
            scanned = 0;
            limit = 0;
            fill();
        }
        start = (int) Math.max(start, Math.min(limit, offset - passed));
        scanned = start;
        line = itsLine;
    }

    Step next(boolean mayWait) throws IOException {
        if (inHand && !release(mayWait)) {
            return Step.WOULD_WAIT;
        }
        while (!scan() && scanned - start <= maxRecordBytes && !inputEnded) {
            if (!mayWait) {
                return Step.WOULD_WAIT;
            }
            fill();
        }
        if (start == limit) {
            return Step.END;
        }
        length = scanned - start;
        fault = findFault();
        if (fault == Fault.BAD_QUOTE && innerBreaks > 0) {
            // A stray quote must not take the good lines below it along.
            length = firstLineLength;
            innerBreaks = 0;
        }
        inHand = true;
        return Step.RECORD;
    }

    /** The line on which the record starts, from 1. */
    long line() {
        return line;
    }

    /** Where in the input the record starts. */
    long offset() {
        return passed + start;
    }

    long lastLine() {
        return line + innerBreaks;
    }

    Fault fault() {
        return fault;
    }

    /** Shows the cells of a record that needs no parser, and says whether this is one. */
    boolean showIfPlain(Cells cells) {
        if (plain) {
            plainRecord.showIn(cells, buffer);
        }
        return plain;
    }

    /** Whether the record has blanks between a separator and a quote. */
    boolean hasPaddedQuote() {
        return paddedQuote;
    }

    /** Without the line end. */
    int length() {
        return length;
    }

    /** A copy of the record, cut at the size limit. */
    byte[] bytes() {
        return Arrays.copyOfRange(buffer, start, start + Math.min(length, maxRecordBytes));
    }

    /** Copies part of the record, a character for each byte. */
    void widen(int from, char[] target, int offset, int count) {
        for (int i = 0; i < count; i++) {
            target[offset + i] = (char) (buffer[start + from + i] & 0xFF);
        }
    }

    private Fault findFault() {
        if (length > maxRecordBytes) {
            return Fault.TOO_LONG;
        }
        if (isMisquoted()) {
            return Fault.BAD_QUOTE;
        }
        return separators < MAX_CELLS ? Fault.NONE : Fault.TOO_WIDE;
    }

    /** Moves past the record in hand. One that is too long was reported at once, so its rest may be still to come. */
    private boolean release(boolean mayWait) throws IOException {
        if (fault == Fault.TOO_LONG) {
            while (!scanQuoted() && !inputEnded) {
                start = scanned;
                if (!mayWait) {
                    return false;
                }
                fill();
            }
            if (innerBreaks > 0 && isMisquoted()) {
                throw new IOException(
                        "a quote on line %d is not closed, so the records below it cannot be told apart. Close it."
                                .formatted(line));
            }
            beginAfter(scanned);
        } else {
            beginAfter(start + length);
        }
        inHand = false;
        return true;
    }

    private void beginAfter(int lineEnd) {
        afterCarriageReturn = lineEnd < limit && buffer[lineEnd] == '\r';
        start = Math.min(lineEnd + 1, limit);
        scanned = start;
        line += 1L + innerBreaks;
        innerBreaks = 0;
        separators = 0;
        state = State.CELL_START;
        badQuote = false;
        paddedQuote = false;
    }

    /** Advances to the record's line end, and says whether that is in the buffer. */
    private boolean scan() {
        dropLineFeedAfterReturn();
        // Most records need no state machine.
        int end = scanned == start ? plainRecord.scan(buffer, start, limit) : PlainRecord.DECLINED;
        plain = end != PlainRecord.DECLINED;
        if (plain) {
            scanned = end;
        }
        return plain || scanQuoted();
    }

    private boolean scanQuoted() {
        for (; scanned < limit; scanned++) {
            byte next = buffer[scanned];
            if (!isBreak(next)) {
                state = after(next);
            } else if (state != State.QUOTED) {
                return true;
            } else if ((next == '\r' || previous != '\r') && innerBreaks++ == 0) {
                firstLineLength = scanned - start;
            }
            previous = next;
        }
        return false;
    }

    private State after(byte next) {
        if (state == State.QUOTED) {
            return next == '"' ? State.CLOSED : State.QUOTED;
        }
        if (next == separator) {
            separators++;
            return State.CELL_START;
        }
        if (state == State.TEXT) {
            return State.TEXT;
        }
        boolean closed = state == State.CLOSED || state == State.TRAILING_PADDING;
        if (next == ' ' || next == '\t') {
            paddedQuote |= closed;
            return closed ? State.TRAILING_PADDING : State.LEADING_PADDING;
        }
        if (next == '"' && state != State.TRAILING_PADDING) {
            paddedQuote |= state == State.LEADING_PADDING;
            return State.QUOTED;
        }
        badQuote |= closed;
        return State.TEXT;
    }

    private boolean isMisquoted() {
        return badQuote || state == State.QUOTED;
    }

    /** A record ends at its CR, since on a pipe the LF might be long in coming. */
    private void dropLineFeedAfterReturn() {
        if (afterCarriageReturn && start < limit) {
            afterCarriageReturn = false;
            if (buffer[start] == '\n') {
                scanned = ++start;
            }
        }
    }

    private boolean fill() throws IOException {
        if (buffer.length - limit < READ_BYTES + SPARE_BYTES) {
            int kept = limit - start;
            byte[] target = buffer.length - kept < READ_BYTES + SPARE_BYTES ? new byte[2 * buffer.length] : buffer;
            System.arraycopy(buffer, start, target, 0, kept);
            buffer = target;
            passed += start;
            scanned -= start;
            limit = kept;
            start = 0;
        }
        int read = inputEnded ? -1 : in.read(buffer, limit, READ_BYTES);
        inputEnded = read < 0;
        limit += Math.max(read, 0);
        return !inputEnded;
    }

    private static boolean isBreak(byte value) {
        return value == '\n' || value == '\r';
    }
}
