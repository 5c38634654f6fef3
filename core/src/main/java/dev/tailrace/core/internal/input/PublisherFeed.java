package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.control.Sampler;
import dev.tailrace.core.internal.ring.FrameBuffer;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.ring.Ring;
import dev.tailrace.core.internal.ring.RingReader;
import dev.tailrace.core.row.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sequencer's end of one publisher. It has a ring once a publisher that queues has been asked for; the owner of an
 * inline job needs none, and calls {@link #row} and {@link #signal} itself.
 */
public final class PublisherFeed extends Feed {
    private static final long NOT_SEALED = Long.MIN_VALUE;

    private final Lane lane;
    private final List<Lane> lanes;
    private volatile @Nullable RingReader ring;
    private volatile @Nullable Ring attached;
    private long sealedAt = NOT_SEALED;

    /** The stamp of the next row, if it has one. */
    private long stamp = Sampler.NONE;

    public PublisherFeed(Input input, String name, InputLog log) {
        super(input, log);
        lane = log.lane(input, name);
        lanes = List.of(lane);
    }

    /** Any thread may call this, once. */
    public synchronized void attach(Ring shared) {
        if (sealedAt == NOT_SEALED) {
            attached = shared;
            ring = shared.reader();
        }
    }

    @Override
    public @Nullable Ring ring() {
        return attached;
    }

    /**
     * The last slot of the ring that a stopping job will process. It is settled by the first to ask, the sequencer or the
     * publisher, so neither waits for the other.
     */
    public synchronized long cut() {
        if (sealedAt == NOT_SEALED) {
            RingReader frames = ring;
            sealedAt = frames == null ? -1 : frames.published();
        }
        return sealedAt;
    }

    public Input input() {
        return input;
    }

    public String name() {
        return lane.name;
    }

    /** Any thread may ask. */
    public long sequenced() {
        return lane.rows.get();
    }

    /** Any thread may ask. */
    public long durable() {
        return lane.durableRows.get();
    }

    public void row(Row row) {
        log.row(lane, row);
    }

    public void signal(int type, long value) {
        applySignal(type, lane, value);
    }

    /** Sequences the rows of a batch, which it empties. */
    public void rows(FrameBuffer batch) {
        for (; batch.hasFrame(); batch.advance()) {
            upcoming.beforeRow(batch);
            batch.show(1, view);
            log.row(lane, view);
        }
    }

    @Override
    List<Lane> lanes() {
        return lanes;
    }

    @Override
    int drain(int limit) {
        RingReader frames = ring;
        if (frames == null) {
            return 0;
        }
        int count = 0;
        for (; count < limit && frames.hasFrame(); count++) {
            int type = Frames.type(frames.header());
            if (type == Frames.ROW) {
                upcoming.beforeRow(frames);
                frames.show(1, view);
                log.row(lane, view);
                if (stamp != Sampler.NONE) {
                    log.stamp(stamp);
                    stamp = Sampler.NONE;
                }
            } else if (type == Frames.STAMP) {
                stamp = frames.word(1);
            } else {
                applySignal(type, lane, frames.word(1));
            }
            frames.advance();
        }
        frames.release();
        return count;
    }

    @Override
    void seal() {
        long last = cut();
        RingReader frames = ring;
        if (frames != null) {
            frames.stopAfter(last);
        }
    }

    @Override
    boolean isDrained() {
        RingReader frames = ring;
        return frames == null || !frames.hasFrame();
    }

    @Override
    public boolean hasEnded() {
        return lane.ended;
    }
}
