package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.control.Counter;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import org.jspecify.annotations.Nullable;

/** One publisher or split, as the sequencer sees it. Confined to the sequencer's thread, except for its counters and flags. */
public final class Lane {
    /** The numbers that a checkpoint holds of a lane, before any held rows. */
    private static final int SAVED_WORDS = 6;

    /** Its channel in the journal. */
    public final int id;

    public final Input input;
    public final String name;
    /** The rows that have entered the input log. */
    public final Counter rows = new Counter();
    /** The rows known to be on disk, in a forced journal or a checkpoint. */
    public final Counter durableRows = new Counter();
    /** Filled at a barrier, and read by the checkpoint's thread once that has passed. */
    public final WordBuffer saved = Words.newBuffer();

    public final Progress progress = new Progress();

    /** Its place in its input's merger. */
    final int number;

    // These follow from the input log alone.
    long rowsAtPosition;
    long latestTime = Times.START;
    long watermark = Times.START;
    volatile boolean idle;
    volatile boolean ended;

    @Nullable
    JumpGuard jumps;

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
        if (input.limitsJumps()) {
            guard();
        }
    }

    /**
     * The event time that a row's frame says this lane has reached. It is {@link Times#START} for a delete, and for a jump, which
     * must not move a backtest's clock before it is confirmed.
     */
    public long timeOf(long[] words, int frame) {
        if (!input.timed || Frames.kind(words[frame]) == Rows.DELETE) {
            return Times.START;
        }
        long time = words[frame + 1 + input.timeOffset];
        return jumps != null && jumps.isJump(time) ? Times.START : time;
    }

    /** Takes the numbers that {@link #saved} once had. */
    public void restore(long[] words) {
        rows.set(words[0]);
        rowsAtPosition = words[1];
        latestTime = words[2];
        watermark = words[3];
        progress.watermark.set(watermark);
        idle = words[4] != 0 && input.timed;
        ended = words[5] != 0;
        input.watermarks.restore(number, watermark, idle);
        if (words.length > SAVED_WORDS) {
            // Also if the limit has since been dropped: the rows then go with the next one.
            guard().restore(words, SAVED_WORDS);
        }
    }

    public boolean isIdle() {
        return idle;
    }

    public boolean hasEnded() {
        return ended;
    }

    /** The checkpoint of the last barrier is on disk. */
    public void checkpointed() {
        durableRows.set(Words.get(saved, 0));
    }

    void save() {
        Words.resize(saved, SAVED_WORDS);
        Words.put(saved, 0, rows.own());
        Words.put(saved, 1, rowsAtPosition);
        Words.put(saved, 2, latestTime);
        Words.put(saved, 3, watermark);
        Words.put(saved, 4, idle ? 1 : 0);
        Words.put(saved, 5, ended ? 1 : 0);
        if (jumps != null) {
            jumps.save(saved);
        }
    }

    private JumpGuard guard() {
        input.guarded = true;
        jumps = new JumpGuard(this);
        return jumps;
    }
}
