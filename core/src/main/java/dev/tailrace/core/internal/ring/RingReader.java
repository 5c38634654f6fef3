package dev.tailrace.core.internal.ring;

/** The reading end of a {@link Ring}. Frames are read in place. */
public abstract class RingReader extends LeadingPad implements FrameReader {
    static final class Padded extends RingReader {
        long q1, q2, q3, q4, q5, q6, q7;

        Padded(Ring ring) {
            super(ring);
        }
    }

    /** A slot is in the writer's cache. Behind a backlog, reading one this far ahead has it here in time. */
    private static final int FETCH_DISTANCE = 24;

    private final Ring ring;
    private long next;
    /** The cursor as last read; reading it for every frame would pull its cache line from the writer. */
    private long available = -1;

    private long limit = Long.MAX_VALUE;
    private long released = -1;
    private int at;
    private boolean inSide;

    /** Written so that the JIT keeps the reads that fetch ahead. */
    @SuppressWarnings("UnusedVariable")
    private long fetchedWords;

    private RingReader(Ring ring) {
        this.ring = ring;
    }

    @Override
    public final boolean hasFrame() {
        if (next > available) {
            available = Math.min(limit, ring.sequencer.getCursor());
            if (next > available) {
                return false;
            }
        }
        at = ring.offsetOf(next);
        if (next + FETCH_DISTANCE <= available) {
            fetchedWords += ring.slots[ring.offsetOf(next + FETCH_DISTANCE)];
        }
        inSide = Frames.length(ring.slots[at]) > ring.largestInPlace;
        if (inSide) {
            at = 0;
        }
        return true;
    }

    @Override
    public final long[] words() {
        return inSide ? ring.side : ring.slots;
    }

    @Override
    public final int at() {
        return at;
    }

    @Override
    public final void advance() {
        next += ring.slotsFor(Frames.length(header()));
    }

    @Override
    public final int following(int frame) {
        if (inSide) {
            return NONE;
        }
        int after = frame + ring.slotsFor(Frames.length(ring.slots[frame])) * Ring.SLOT_WORDS;
        long sequence = next + (after - at) / Ring.SLOT_WORDS;
        boolean published = sequence <= available && ring.offsetOf(sequence) == after;
        return published && Frames.length(ring.slots[after]) <= ring.largestInPlace ? after : NONE;
    }

    @Override
    public final void release() {
        if (released != next - 1) {
            released = next - 1;
            ring.released.set(released);
        }
    }

    /** The sequence of the last slot published. Any thread may ask. */
    public final long published() {
        return ring.sequencer.getCursor();
    }

    /** Ignores whatever is published after this slot. */
    public final void stopAfter(long sequence) {
        limit = sequence;
    }
}
