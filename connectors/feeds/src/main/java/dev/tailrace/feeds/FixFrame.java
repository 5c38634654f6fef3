package dev.tailrace.feeds;

import dev.tailrace.core.io.MalformedException;

/** Finds where a FIX message ends, and verifies its body length and checksum. */
final class FixFrame {
    static final byte SOH = 1;
    static final int INCOMPLETE = -1;
    static final int MARKER_BYTES = 6;
    private static final int MAX_BODY_BYTES = 1 << 20;
    private static final int MAX_HEADER_BYTES = 32;
    private static final int MAX_PREFIX_BYTES = 256;
    private static final int TRAILER_BYTES = 6;

    /** The verified message, up to its CheckSum field, with SOH between its fields. */
    byte[] bytes = new byte[0];

    int start;
    int end;

    private byte[] translated = new byte[0];
    private byte delimiter;

    /** Whether a BeginString is at this place. */
    static boolean begins(byte[] in, int at, int limit) {
        return limit - at >= MARKER_BYTES
                && in[at] == '8'
                && in[at + 1] == '='
                && in[at + 2] == 'F'
                && in[at + 3] == 'I'
                && in[at + 4] == 'X'
                && (in[at + 5] == '.' || in[at + 5] == 'T');
    }

    static boolean isLineEnd(byte value) {
        return value == '\n' || value == '\r';
    }

    /** Whether text could be what a log puts before a message, and is not the remains of another. */
    static boolean isPrefix(byte[] in, int from, int to) {
        for (int i = from; i < to; i++) {
            boolean control = in[i] >= 0 && in[i] < ' ' && in[i] != '\t';
            if (control || (in[i] == '|' && startsField(in, i + 1, to))) {
                return false;
            }
        }
        return to - from <= MAX_PREFIX_BYTES;
    }

    private static boolean startsField(byte[] in, int from, int to) {
        int at = from;
        while (at < to && isDigit(in[at])) {
            at++;
        }
        return at > from && at < to && in[at] == '=';
    }

    static boolean isDigit(byte value) {
        return value >= '0' && value <= '9';
    }

    /**
     * The length of the message that {@link #begins} here, or {@link #INCOMPLETE} if more bytes are needed to tell.
     *
     * @param last whether no bytes will follow the limit
     */
    int measure(byte[] in, int from, int limit, boolean last) throws MalformedException {
        int headerLimit = Math.min(limit, from + MAX_HEADER_BYTES);
        int at = from + MARKER_BYTES;
        while (at < headerLimit && in[at] != SOH && in[at] != '|') {
            at++;
        }
        int digits = at + 3;
        int stop = digits;
        long body = 0;
        for (; stop < headerLimit && isDigit(in[stop]); stop++) {
            body = Math.min(10 * body + in[stop] - '0', Integer.MAX_VALUE);
        }
        if (stop >= headerLimit && limit < from + MAX_HEADER_BYTES) {
            return incomplete(last);
        }
        if (stop >= headerLimit || stop == digits || in[at + 1] != '9' || in[at + 2] != '=' || in[stop] != in[at]) {
            throw new MalformedException(
                    "BeginString (8) is not followed by BodyLength (9). Separate fields with SOH or |.");
        }
        if (body > MAX_BODY_BYTES) {
            throw new MalformedException("BodyLength (9) is over the limit of %d bytes.".formatted(MAX_BODY_BYTES));
        }
        delimiter = in[at];
        int trailer = stop + 1 + (int) body;
        int after = trailer + TRAILER_BYTES;
        if (after > limit || (after == limit && !last)) {
            return incomplete(last);
        }
        // Some logs trim the last delimiter off the line.
        boolean trimmed = after == limit || isLineEnd(in[after]);
        if (!isTrailer(in, trailer) || !(trimmed || in[after] == delimiter)) {
            throw new MalformedException(
                    "BodyLength (9) is %d, but no CheckSum (10) is there. The message is cut short or edited."
                            .formatted(body));
        }
        start = from;
        end = trailer;
        return after - from + (trimmed ? 0 : 1);
    }

    /** Checks the message that was just measured, and makes it this frame's. */
    void verify(byte[] in) throws MalformedException {
        int declared = 100 * (in[end + 3] - '0') + 10 * (in[end + 4] - '0') + in[end + 5] - '0';
        bytes = delimiter == SOH ? in : translate(in);
        int sum = 0;
        for (int i = start; i < end; i++) {
            sum += bytes[i];
        }
        if ((sum & 0xFF) != declared) {
            throw new MalformedException(
                    "CheckSum (10) is %03d, but the bytes give %03d. The message is damaged or edited."
                            .formatted(declared, sum & 0xFF));
        }
    }

    private byte[] translate(byte[] in) {
        int length = end - start;
        if (translated.length < length) {
            translated = new byte[2 * length];
        }
        for (int i = 0; i < length; i++) {
            byte value = in[start + i];
            translated[i] = value == delimiter ? SOH : value;
        }
        start = 0;
        end = length;
        return translated;
    }

    private boolean isTrailer(byte[] in, int at) {
        return in[at - 1] == delimiter
                && in[at] == '1'
                && in[at + 1] == '0'
                && in[at + 2] == '='
                && isDigit(in[at + 3])
                && isDigit(in[at + 4])
                && isDigit(in[at + 5]);
    }

    private static int incomplete(boolean last) throws MalformedException {
        if (last) {
            throw new MalformedException(
                    "The input ends before the message does. It is cut short, or BodyLength (9) is wrong.");
        }
        return INCOMPLETE;
    }
}
