package dev.tailrace.operators;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.operators.internal.ordered.DeduplicateSpec;
import java.time.Duration;

/**
 * Which row of each key {@link GroupedStream#deduplicate} keeps. First and last go by event time where there is one, and ties
 * by arrival.
 *
 * <p>Immutable, and safe to share between pipelines and threads.
 */
public final class Keep {
    private final boolean last;
    private final boolean byArrival;
    private final long timeToLive;

    private Keep(boolean last, boolean byArrival, long timeToLive) {
        this.last = last;
        this.byArrival = byArrival;
        this.timeToLive = timeToLive;
    }

    /** The result is append-only. By event time a row waits until the watermark is past it, and one that is behind that is late. */
    public static Keep first() {
        return new Keep(false, false, Times.END);
    }

    /** The result updates by key, at once. No row is late. */
    public static Keep last() {
        return new Keep(true, false, Times.END);
    }

    /** Goes by arrival alone, so no row waits or is late. */
    public Keep byArrival() {
        return new Keep(last, true, timeToLive);
    }

    /**
     * Forgets a key once it has had no row for longer than this: in event time, or else in processing time. Its next row is then a
     * first one again. With {@link #last}, its row is deleted from the result.
     */
    public Keep timeToLive(Duration quiet) {
        return new Keep(
                last, byArrival, Durations.positive("A time to live", quiet).toNanos());
    }

    DeduplicateSpec bind(Shape input, KeySelector key) {
        return DeduplicateSpec.of(input, key, last, byArrival, timeToLive);
    }
}
