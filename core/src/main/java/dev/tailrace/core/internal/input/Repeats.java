package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.ring.Frames;
import org.jspecify.annotations.Nullable;

/**
 * Drops what a source gives again after a restart.
 *
 * <p>A source goes on from its last position, which may lie some rows before the last that was sequenced, since a poll's
 * rows are sequenced one by one. The rows between are counted for each split, and dropped here.
 */
final class Repeats {
    private final Input input;
    private final boolean ordered;
    private long rows;
    private long rejects;

    /** A source that is {@code ordered} also repeats the order among its splits. */
    Repeats(Input input, boolean ordered) {
        this.ordered = ordered;
        this.input = input;
    }

    /** Expects again all that was sequenced after the input's position. */
    void expect() {
        for (Lane lane : input.lanes) {
            lane.repeats = lane.rows.own() - lane.rowsAtPosition;
            rows += lane.repeats;
        }
        rejects = input.counters.badRecords.own() - input.rejectsAtPosition;
    }

    long left() {
        return rows + rejects;
    }

    /** Whether a frame is a repeat, given its lane if it is of one. Only for while some are {@link #left()}. */
    boolean wouldDrop(int type, @Nullable Lane lane) {
        if (lane != null) {
            return type == Frames.ROW ? lane.repeats > 0 : type != Frames.CAUGHT_UP && (ordered || lane.repeats > 0);
        }
        // A position among the repeats lies before rows that are already in the log, so the old one stands.
        return type == Frames.REJECT ? rejects > 0 : type != Frames.OPEN;
    }

    /** Counts the frame off, if it is a repeat, and says whether it is. */
    boolean drop(int type, @Nullable Lane lane) {
        if (!wouldDrop(type, lane)) {
            return false;
        }
        if (type == Frames.REJECT) {
            rejects--;
        } else if (type == Frames.ROW && lane != null) {
            lane.repeats--;
            rows--;
        }
        return true;
    }
}
