package dev.tailrace.core.internal.control;

/** Picks the rows of one publisher or source whose latency is measured. Confined to the thread that sends them. */
public final class Sampler {
    /** The stamp of a row that was not picked. */
    public static final long NONE = Long.MIN_VALUE;

    private final int oneIn;
    private final Scheduler scheduler;
    private long left;

    /** Picks one row in {@code oneIn}, or none if that is 0. */
    public Sampler(int oneIn, Scheduler scheduler) {
        this.oneIn = oneIn;
        this.scheduler = scheduler;
        this.left = oneIn;
    }

    /** The time now, if one of these rows is picked, or else {@link #NONE}. */
    public long stamp(int rows) {
        if (oneIn == 0 || (left -= rows) > 0) {
            return NONE;
        }
        left = oneIn;
        return scheduler.nanoTime();
    }
}
