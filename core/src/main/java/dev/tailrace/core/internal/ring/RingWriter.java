package dev.tailrace.core.internal.ring;

import dev.tailrace.core.internal.control.Waiter;
import dev.tailrace.core.internal.words.Words;

/** The writing end of a {@link Ring}. */
public abstract class RingWriter extends LeadingPad implements FrameWriter {
    static final class Padded extends RingWriter {
        long q1, q2, q3, q4, q5, q6, q7;

        Padded(Ring ring, Waiter waiter) {
            super(ring, waiter);
        }
    }

    private final Ring ring;
    private final Waiter waiter;
    private long claimed = -1;
    private long lastInSide = -1;

    private RingWriter(Ring ring, Waiter waiter) {
        this.ring = ring;
        this.waiter = waiter;
    }

    /** Whether a frame of this many words can be claimed with no wait. */
    public final boolean hasRoom(int frameWords) {
        return ring.sequencer.hasAvailableCapacity(ring.slotsFor(frameWords))
                && (frameWords <= ring.largestInPlace || ring.released.get() >= lastInSide);
    }

    /** For a frame that has room: whether one of a single slot also fits ahead of it. */
    public final boolean hasRoomForOneMore(int frameWords) {
        return ring.sequencer.hasAvailableCapacity(ring.slotsFor(frameWords) + 1);
    }

    @Override
    public final int claim(long header) {
        int length = Frames.length(header);
        if (!hasRoom(length)) {
            awaitRoom(length);
        }
        int at = ring.offsetOf(claimed + 1);
        claimed += ring.slotsFor(length);
        // Not next(): it cannot be cancelled, and with assertions on it pins the ring to one thread for ever.
        ring.sequencer.claim(claimed);
        ring.slots[at] = header;
        return length <= ring.largestInPlace ? at : claimSide(header, length);
    }

    @Override
    public final long[] words() {
        return claimed == lastInSide ? ring.side : ring.slots;
    }

    @Override
    public final void publish() {
        ring.sequencer.publish(claimed);
    }

    /** The sequence of the last slot claimed. */
    public final long claimed() {
        return claimed;
    }

    private void awaitRoom(int length) {
        publish();
        waiter.idle(1); // Starts the back-off afresh.
        ring.pressure.beginWait();
        try {
            while (!hasRoom(length)) {
                waiter.idle(0);
            }
        } finally {
            ring.pressure.endWait();
        }
    }

    private int claimSide(long header, int length) {
        if (ring.side.length < length) {
            ring.side = new long[Math.max(length, Math.min(Words.MAX_ROW_WORDS, ring.side.length * 2))];
        }
        lastInSide = claimed;
        ring.side[0] = header;
        return 0;
    }
}
