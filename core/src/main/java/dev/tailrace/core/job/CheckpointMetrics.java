package dev.tailrace.core.job;

import java.time.Duration;
import java.util.Optional;

/** The counters of a job's checkpoints since it started. Immutable. */
public interface CheckpointMetrics {
    long completed();

    long failed();

    /** The bytes that the completed ones wrote. */
    long bytesWritten();

    /** The id of the newest good checkpoint, which may be the restored one; 0 if there is none. */
    long lastId();

    /** The time since the barrier of that checkpoint, or since it was restored. */
    Duration age();

    /** The longest that one stage stopped for that barrier. */
    Duration lastPause();

    /** Whether a barrier has entered the job and its checkpoint is not yet written. */
    boolean inFlight();

    /** Why the latest one that failed did so. */
    Optional<String> lastFailure();
}
