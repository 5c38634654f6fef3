package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.control.Counter;
import dev.tailrace.core.internal.time.Times;

/** One publisher or split, as the sequencer sees it. Confined to the sequencer's thread, except for its counters. */
public final class Lane {
    /** The numbers that a checkpoint holds of a lane. */
    public static final int SAVED_WORDS = 6;

    /** Its channel in the journal. */
    public final int id;

    public final Input input;
    public final String name;
    /** The rows that have entered the input log. */
    public final Counter rows = new Counter();
    /** The rows known to be on disk, in a forced journal or a checkpoint. */
    public final Counter durableRows = new Counter();
    /** Filled at a barrier, and read by the checkpoint's thread once that has passed. */
    public final long[] saved = new long[SAVED_WORDS];

    /** Its place in its input's merger. */
    final int number;

    // These follow from the input log alone.
    long rowsAtPosition;
    long latestTime = Times.START;
    long watermark = Times.START;
    boolean idle;
    boolean ended;

    /** Rows that a source, started again from its position, will repeat. */
    long repeats;

    // These only inform the decisions of the ClockWatch, which enter the log as entries of their own.
    boolean saysCaughtUp;
    boolean hasSaid;
    long signsOfLife;
    long signsSeen;
    long quietSince;
    boolean quiet;

    Lane(int id, Input input, String name) {
        this.id = id;
        this.input = input;
        this.name = name;
        this.number = input.watermarks.add();
    }

    /** Takes the numbers that {@link #saved} once had. */
    public void restore(long[] words) {
        rows.set(words[0]);
        rowsAtPosition = words[1];
        latestTime = words[2];
        watermark = words[3];
        idle = words[4] != 0 && input.timed;
        ended = words[5] != 0;
        input.watermarks.restore(number, watermark, idle);
    }

    public boolean hasEnded() {
        return ended;
    }

    /** The checkpoint of the last barrier is on disk. */
    public void checkpointed() {
        durableRows.set(saved[0]);
    }

    void save() {
        saved[0] = rows.own();
        saved[1] = rowsAtPosition;
        saved[2] = latestTime;
        saved[3] = watermark;
        saved[4] = idle ? 1 : 0;
        saved[5] = ended ? 1 : 0;
    }
}
