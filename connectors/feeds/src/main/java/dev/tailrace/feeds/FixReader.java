package dev.tailrace.feeds;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.io.SourceContext;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;

/** Cuts a stream into messages, prefixes and garbage. The cuts depend on the bytes alone, never on how they arrived. */
final class FixReader {
    private static final int MAX_GARBAGE_BYTES = 4096;

    boolean atLineStart = true;

    private final ByteWindow in;
    private final String name;
    private final FixDecoder decoder;
    private final AtomicLong skipped;
    private final FixFrame frame = new FixFrame();

    FixReader(ByteWindow in, String name, FixDecoder decoder, AtomicLong skipped) {
        this.in = in;
        this.name = name;
        this.decoder = decoder;
        this.skipped = skipped;
    }

    /** Takes one piece off the front of the window, or returns false if it needs more bytes. */
    boolean next(SourceContext context) {
        if (in.start == in.end) {
            return false;
        }
        byte first = in.bytes[in.start];
        if (FixFrame.isLineEnd(first) || first == ' ' || first == '\t') {
            atLineStart |= FixFrame.isLineEnd(first);
            in.start++;
            return true;
        }
        int length = FixFrame.begins(in.bytes, in.start, in.end) ? message(context) : text(context);
        if (length == FixFrame.INCOMPLETE) {
            return false;
        }
        in.start += length;
        atLineStart = false;
        return true;
    }

    private int message(SourceContext context) {
        int length = FixFrame.INCOMPLETE;
        try {
            length = frame.measure(in.bytes, in.start, in.end, in.ended());
            if (length != FixFrame.INCOMPLETE) {
                frame.verify(in.bytes);
                if (!decoder.decode(frame, context)) {
                    skipped.setOpaque(skipped.getPlain() + 1);
                }
            }
        } catch (MalformedException e) {
            // A length that led to no trailer says nothing about where the next message starts.
            length = length == FixFrame.INCOMPLETE ? lengthOfGarbage() : length;
            if (length != FixFrame.INCOMPLETE) {
                reject(length, requireNonNull(e.getMessage()), context);
            }
        }
        return length;
    }

    private int text(SourceContext context) {
        int length = lengthOfGarbage();
        if (length != FixFrame.INCOMPLETE) {
            int end = in.start + length;
            if (!atLineStart
                    || !FixFrame.begins(in.bytes, end, in.end)
                    || !FixFrame.isPrefix(in.bytes, in.start, end)) {
                reject(
                        length,
                        "These %d bytes are neither a FIX message nor a log's prefix to one.".formatted(length),
                        context);
            }
        }
        return length;
    }

    /** The distance to the next message or line end. */
    private int lengthOfGarbage() {
        int at = in.start + 1;
        for (; at < in.end; at++) {
            if (at - in.start == MAX_GARBAGE_BYTES
                    || FixFrame.isLineEnd(in.bytes[at])
                    || FixFrame.begins(in.bytes, at, in.end)) {
                return at - in.start;
            }
            if (in.end - at < FixFrame.MARKER_BYTES && in.bytes[at] == '8' && !in.ended()) {
                return FixFrame.INCOMPLETE;
            }
        }
        return in.ended() ? at - in.start : FixFrame.INCOMPLETE;
    }

    private void reject(int length, String reason, SourceContext context) {
        byte[] bytes = Arrays.copyOfRange(in.bytes, in.start, in.start + length);
        context.reject(name + ", byte " + in.offset(), reason, FixSecrets.blotted(bytes));
    }
}
