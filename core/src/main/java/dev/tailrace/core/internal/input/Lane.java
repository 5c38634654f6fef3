package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.control.Counter;
import dev.tailrace.core.internal.time.Times;

/** One publisher or split, as the sequencer sees it. Confined to the sequencer's thread, except {@link #rows}. */
public final class Lane {
    /** The rows that have entered the input log. */
    public final Counter rows = new Counter();

    final Input input;
    final String name;
    /** Its place in its input's merger. */
    final int number;

    // These follow from the input log alone.
    long latestTime = Times.START;
    long watermark = Times.START;
    boolean idle;
    boolean ended;

    // These only inform the decisions of the ClockWatch, which enter the log as entries of their own.
    boolean saysCaughtUp;
    boolean hasSaid;
    long signsOfLife;
    long signsSeen;
    long quietSince;
    boolean quiet;

    Lane(Input input, String name) {
        this.input = input;
        this.name = name;
        this.number = input.watermarks.add();
    }
}
