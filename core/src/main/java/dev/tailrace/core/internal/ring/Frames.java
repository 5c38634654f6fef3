package dev.tailrace.core.internal.ring;

/**
 * The events that queues carry. A frame is a header word and a body.
 *
 * <pre>
 * header:  | length in words, with the header: 32 | channel: 16 | change kind: 8 | type: 8 |
 * </pre>
 *
 * From a publisher or source, the channel is a split and the body is as each type says. Between stages the channel is a
 * stream, and a body is the position in the input log, then a time or flag, then the row if there is one. The journal stores
 * frames, so their types are part of its format.
 */
public final class Frames {
    /** A row. */
    public static final int ROW = 1;
    /** The watermark. */
    public static final int WATERMARK = 2;
    /** 1 if the split or stream has gone idle, 0 if it is active again. */
    public static final int IDLE = 3;

    /** In the journal: a watermark that the clock gave. */
    public static final int CLOCK_WATERMARK = 4;

    /** When a sampled row was published. It goes ahead of the row into the sequencer, and behind its results between stages. */
    public static final int STAMP = 9;

    /** Into the sequencer: the name of a new split, as a row. */
    public static final int OPEN = 10;
    /** Into the sequencer: 1 if the split has read all that exists, else 0. */
    public static final int CAUGHT_UP = 11;
    /** Into the sequencer: the split has no more rows. */
    public static final int END = 12;
    /** Into the sequencer: a bad record, as a row. */
    public static final int REJECT = 13;
    /** Into the sequencer: the source's position after the frames before, as a row. */
    public static final int POSITION = 14;
    /** Into the sequencer: the source has no more frames. */
    public static final int EXHAUSTED = 15;

    /** Between stages: the new processing time. It goes ahead of the tick, so all that the tick causes sees it. */
    public static final int CLOCK = 20;
    /** Between stages: operators act on the new processing time. */
    public static final int TICK = 21;
    /** Between stages: all the rows of one change have been sent. */
    public static final int CHANGE_END = 22;
    /** Between stages: the last frame; 1 if the input has ended, 0 if the job was closed. */
    public static final int STOP = 23;

    /** Between stages: a checkpoint's barrier. Its number is the high half, and that of the one it builds on the low. */
    public static final int BARRIER = 24;
    /** Between stages: the replay is over. */
    public static final int DRAIN = 25;

    /** Between stages: every input has ended. */
    public static final int FINISH = 26;

    /** From a split to its merge: the parallel stage in the channel field got the next event. */
    public static final int SENT_TO_ONE = 30;
    /** From a split to its merge: every parallel stage got the next event. */
    public static final int SENT_TO_ALL = 31;
    /** To a merge: the rows that follow were fired at this time by the key group in the channel field. */
    public static final int FIRING = 32;
    /** To a merge: that was all that the event caused. */
    public static final int DONE = 33;

    public static final int MAX_CHANNELS = 1 << 16;

    private Frames() {}

    public static long header(int type, int channel, int kind, int length) {
        return (long) length << 32 | (long) channel << 16 | (long) kind << 8 | type;
    }

    public static int type(long header) {
        return (int) header & 0xFF;
    }

    public static int kind(long header) {
        return (int) header >>> 8 & 0xFF;
    }

    public static int channel(long header) {
        return (int) header >>> 16;
    }

    public static int length(long header) {
        return (int) (header >>> 32);
    }
}
