package dev.tailrace.feeds;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.row.RowBuilder;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the MoldUDP64 packets of one ITCH session into rows of {@link Itch#EVENT}, in the order of their sequence numbers.
 *
 * <p>It never waits: a gap is reported as soon as a packet or a heartbeat shows it, and what was missed is dropped if it comes
 * later. It remembers the live orders in memory, so a new decoder needs the session's packets from the first.
 *
 * <p>Threading: one thread at a time decodes. Any thread may read the counters.
 */
public final class MoldDecoder {
    /** Takes what the packets hold, on the thread that decodes. */
    public interface Handler {
        /** Takes a row, which is valid only during the call. It is ready to be published or emitted. */
        void event(RowBuilder row);

        /** Takes a gap, which has no bytes, or a packet or message that makes no sense. Decoding goes on. */
        void reject(String where, String reason, byte[] bytes);
    }

    private static final int SESSION_BYTES = 10;
    private static final int COUNT_AT = 18;
    private static final int HEADER_BYTES = 20;
    private static final int END_OF_SESSION = 0xFFFF;

    private final ItchDecoder itch;
    private final Handler handler;
    private final AtomicLong duplicates = new AtomicLong();
    private final AtomicLong missed = new AtomicLong();
    private byte @Nullable [] session;
    private long expected = 1;
    private long packets;
    private volatile boolean ended;

    MoldDecoder(LocalDate day, Handler handler) {
        this.handler = handler;
        itch = new ItchDecoder(day);
    }

    /** Decodes the payload of one datagram. */
    public void decode(byte[] packet, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, packet.length);
        packets++;
        try {
            check(packet, offset, offset + length);
        } catch (MalformedException e) {
            reject("packet " + packets, e, packet, offset, length);
            return;
        }
        long first = BigEndian.i64(packet, offset + SESSION_BYTES);
        if (first > expected) {
            skipTo(first);
        }
        int count = BigEndian.u16(packet, offset + COUNT_AT);
        if (count == END_OF_SESSION) {
            ended = true;
            return;
        }
        int at = offset + HEADER_BYTES;
        for (int i = 0; i < count; i++) {
            int size = BigEndian.u16(packet, at);
            if (first + i < expected) {
                duplicates.setOpaque(duplicates.getPlain() + 1);
            } else {
                message(expected++, packet, at + 2, size);
            }
            at += 2 + size;
        }
    }

    /** The number of messages that were dropped because the sequence had passed them. */
    public long duplicates() {
        return duplicates.get();
    }

    /** The number of messages in all gaps. */
    public long missed() {
        return missed.get();
    }

    /** The number of good messages of a type, whether or not that type gives rows. */
    public long messages(char type) {
        return itch.messages(type);
    }

    /** Whether a packet has said that the session is over. */
    public boolean ended() {
        return ended;
    }

    private void skipTo(long first) {
        long from = expected;
        expected = first;
        missed.addAndGet(first - from);
        handler.reject(
                "sequence " + from,
                "Messages %d to %d are missing, so books may be wrong from here on.".formatted(from, first - 1),
                new byte[0]);
    }

    private void message(long sequence, byte[] packet, int at, int length) {
        try {
            RowBuilder row = itch.decode(packet, at, length);
            if (row != null) {
                handler.event(row);
            }
        } catch (MalformedException e) {
            reject("sequence " + sequence, e, packet, at, length);
        }
    }

    private void reject(String where, MalformedException fault, byte[] packet, int at, int length) {
        handler.reject(where, requireNonNull(fault.getMessage()), Arrays.copyOfRange(packet, at, at + length));
    }

    /** Judges the whole packet first, so that a stray datagram cannot move the sequence. */
    private void check(byte[] packet, int start, int end) throws MalformedException {
        if (end - start < HEADER_BYTES) {
            throw new MalformedException("It has %d bytes, too few for a MoldUDP64 header.".formatted(end - start));
        }
        int count = BigEndian.u16(packet, start + COUNT_AT);
        int left = count == END_OF_SESSION ? 0 : count;
        int at = start + HEADER_BYTES;
        for (; left > 0 && at + 2 <= end; left--) {
            at += 2 + BigEndian.u16(packet, at);
        }
        if (left > 0 || at != end) {
            throw new MalformedException(
                    "Its %d bytes do not hold exactly the %d messages that it declares.".formatted(end - start, count));
        }
        long first = BigEndian.i64(packet, start + SESSION_BYTES);
        if (first < 1 || first > Long.MAX_VALUE - END_OF_SESSION) {
            throw new MalformedException(
                    "The sequence number %s is out of range.".formatted(Long.toUnsignedString(first)));
        }
        if (session == null) {
            session = Arrays.copyOfRange(packet, start, start + SESSION_BYTES);
        } else if (!Arrays.equals(session, 0, SESSION_BYTES, packet, start, start + SESSION_BYTES)) {
            throw new MalformedException(
                    "It is of another session than the first packet. Give each session its own job.");
        }
    }
}
