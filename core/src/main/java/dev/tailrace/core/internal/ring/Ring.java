package dev.tailrace.core.internal.ring;

import com.lmax.disruptor.BusySpinWaitStrategy;
import com.lmax.disruptor.Sequence;
import com.lmax.disruptor.SingleProducerSequencer;
import dev.tailrace.core.internal.control.Waiter;

/**
 * A Disruptor ring from one thread to another, whose slots are 64-byte runs of one array.
 *
 * <p>A longer frame takes consecutive slots. One that starts near the end runs on into a margin instead of wrapping, so
 * it can always be read in place. A frame larger than the margin goes through a side array, one such frame at a time, and
 * takes a single slot for its header.
 */
public final class Ring {
    static final int SLOT_WORDS = 8;

    public final Pressure pressure;

    /** Its wait strategy is never used: both ends poll, and wait through a {@link Waiter}. */
    final SingleProducerSequencer sequencer;

    final Sequence released = new Sequence();
    final long[] slots;
    final int mask;
    final int largestInPlace;
    /** Replaced by the writer only while the reader has no frame in it. */
    long[] side = {};

    public Ring(int slotCount, Pressure pressure) {
        this.pressure = pressure;
        int marginSlots = Math.max(1, slotCount / 4);
        sequencer = new SingleProducerSequencer(slotCount, new BusySpinWaitStrategy());
        sequencer.addGatingSequences(released);
        slots = new long[(slotCount + marginSlots) * SLOT_WORDS];
        mask = slotCount - 1;
        largestInPlace = marginSlots * SLOT_WORDS;
    }

    /** The ring's one writer, which waits for room with {@code waiter}. */
    public RingWriter writer(Waiter waiter) {
        return new RingWriter.Padded(this, waiter);
    }

    /** The ring's one reader. */
    public RingReader reader() {
        return new RingReader.Padded(this);
    }

    public int slotCount() {
        return mask + 1;
    }

    /** Any thread may ask. */
    public int usedSlots() {
        long given = released.get();
        return (int) Math.min(slotCount(), sequencer.getCursor() - given);
    }

    int offsetOf(long sequence) {
        return ((int) sequence & mask) * SLOT_WORDS;
    }

    int slotsFor(int frameWords) {
        return frameWords > largestInPlace ? 1 : (frameWords + SLOT_WORDS - 1) >>> 3;
    }
}
