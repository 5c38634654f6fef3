package dev.tailrace.core.internal.control;

/** Since when a counter has stood still, as seen by occasional looks, so that its writer need not read a clock. */
public final class LastChange {
    private long seen;
    private volatile boolean known;
    private volatile long since;

    /** One thread at a time. */
    public void look(long value, long now) {
        if (!known || value != seen) {
            seen = value;
            since = now;
            known = true;
        }
    }

    /** It has not changed for at least this many nanoseconds. */
    public long stillFor(long now) {
        return known ? Math.max(0, now - since) : 0;
    }
}
