package dev.tailrace.operators;

import dev.tailrace.core.internal.time.Durations;
import java.time.Duration;

/** A way to divide event time into windows, each of which holds its start and not its end. Immutable. */
public final class Windows {
    private final Duration size;

    private Windows(Duration size) {
        this.size = size;
    }

    /** Back-to-back windows of one size, aligned to the epoch in UTC. */
    public static Windows tumbling(Duration size) {
        return new Windows(Durations.positive("The size of a window", size));
    }

    Duration size() {
        return size;
    }
}
