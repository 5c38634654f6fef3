package dev.tailrace.monitor;

import dev.tailrace.core.job.LatencyMetrics;
import java.time.Duration;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Narrows a job's latencies to about the last minute, since percentiles over a whole day would hide a bad spell. */
final class RecentLatency {
    private static final long WINDOW_NANOS = Duration.ofMinutes(1).toNanos();
    private static final long STEP_NANOS = Duration.ofSeconds(10).toNanos();

    private record Mark(long nanos, LatencyMetrics total) {}

    private final ArrayDeque<Mark> marks = new ArrayDeque<>();
    private @Nullable Mark start;

    /** The samples since the newest call that is a minute old, or all of them before there is one. */
    LatencyMetrics of(long nanos, LatencyMetrics total) {
        while (!marks.isEmpty() && nanos - marks.getFirst().nanos() >= WINDOW_NANOS) {
            start = marks.removeFirst();
        }
        if (marks.isEmpty() || nanos - marks.getLast().nanos() >= STEP_NANOS) {
            marks.add(new Mark(nanos, total));
        }
        return start == null ? total : total.since(start.total());
    }
}
