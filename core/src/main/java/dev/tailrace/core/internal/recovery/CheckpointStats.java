package dev.tailrace.core.internal.recovery;

import static java.time.Duration.ofNanos;

import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.job.CheckpointMetrics;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The counters of a job's checkpoints. The checkpoint's thread writes them, and any thread reads. */
public final class CheckpointStats {
    /** Those of a job that takes no checkpoints. */
    public static final CheckpointMetrics NONE =
            new Reading(0, 0, 0, 0, Duration.ZERO, Duration.ZERO, false, Optional.empty(), List.of());

    private static final int HISTORY = 64;

    record Past(long id, Instant at, boolean failed, long bytes, Duration pause, Duration alignment, Duration duration)
            implements CheckpointMetrics.Attempt {}

    private record Reading(
            long completed,
            long failed,
            long bytesWritten,
            long lastId,
            Duration age,
            Duration lastPause,
            boolean inFlight,
            Optional<String> lastFailure,
            List<Attempt> history)
            implements CheckpointMetrics {}

    private final Scheduler scheduler;
    private final ArrayDeque<CheckpointMetrics.Attempt> history = new ArrayDeque<>();
    private long completed;
    private long failed;
    private long bytesWritten;
    private long lastId;
    private long lastAt;
    private long lastPause;
    private @Nullable String lastFailure;

    CheckpointStats(Scheduler scheduler) {
        this.scheduler = scheduler;
        this.lastAt = scheduler.nanoTime();
    }

    synchronized void restored(long id) {
        lastId = id;
    }

    synchronized void ended(Past attempt, long barrierAt) {
        if (history.size() == HISTORY) {
            history.remove();
        }
        history.add(attempt);
        bytesWritten += attempt.bytes();
        if (!attempt.failed()) {
            completed++;
            lastId = attempt.id();
            lastAt = barrierAt;
            lastPause = attempt.pause().toNanos();
        }
    }

    synchronized void failed(String why) {
        failed++;
        lastFailure = why;
    }

    synchronized CheckpointMetrics read(boolean inFlight) {
        return new Reading(
                completed,
                failed,
                bytesWritten,
                lastId,
                ofNanos(scheduler.nanoTime() - lastAt),
                ofNanos(lastPause),
                inFlight,
                Optional.ofNullable(lastFailure),
                List.copyOf(history));
    }
}
