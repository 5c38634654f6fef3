package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.plan.Upcoming;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.ring.Ring;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.row.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows waiting for the sequencer, from one publisher or one source. Confined to the sequencer's thread. */
public abstract sealed class Feed permits PublisherFeed, SourceFeed {
    final Input input;
    final InputLog log;

    final Row view;
    final Upcoming upcoming;

    Feed(Input input, InputLog log) {
        this.input = input;
        this.log = log;
        this.view = Rows.blank(input.schema);
        this.upcoming = new Upcoming(
                input.stream,
                input.schema,
                Upcoming.ANY_CHANNEL,
                1,
                input.timed ? 1 + input.timeOffset : Upcoming.UNTIMED);
    }

    /** The ring that it reads, if it has one. Any thread may ask. */
    public abstract @Nullable Ring ring();

    abstract List<Lane> lanes();

    /** Sequences up to {@code limit} frames, and returns how many there were. */
    abstract int drain(int limit);

    /** Takes nothing new from now on, but keeps what has been handed over. */
    abstract void seal();

    /** After {@link #seal}: whether all that was handed over has been sequenced. */
    abstract boolean isDrained();

    /** Whether it has said that it has no more. */
    abstract boolean hasEnded();

    /** Ends the feed, at the end of all input. */
    void end() {
        for (Lane lane : lanes()) {
            log.end(lane);
        }
    }

    /** Applies a frame of a type that publishers and sources have in common, other than a row. */
    final void applySignal(int type, Lane lane, long value) {
        switch (type) {
            case Frames.WATERMARK -> {
                lane.signsOfLife++;
                log.watermark(lane, value);
            }
            case Frames.IDLE -> log.idle(lane);
            case Frames.END -> log.end(lane);
            case Frames.CAUGHT_UP -> {
                lane.hasSaid = true;
                lane.saysCaughtUp = value != 0;
            }
            default -> throw new IllegalStateException("Unknown frame type " + type);
        }
    }
}
