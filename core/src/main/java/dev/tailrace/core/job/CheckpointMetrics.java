package dev.tailrace.core.job;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The counters of a job's checkpoints since it started. Immutable.
 *
 * <p>Only Tailrace implements it, and later versions may add methods.
 */
public interface CheckpointMetrics {
    /** How many were written. */
    long completed();

    /** How many failed or ran out of time. */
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

    /** The latest 64, oldest first. */
    List<Attempt> history();

    /**
     * One checkpoint that was written, or that failed.
     *
     * <p>Immutable. Only Tailrace implements it, and later versions may add methods.
     */
    interface Attempt {
        long id();

        /** When it ended. */
        Instant at();

        boolean failed();

        /** What it wrote: only the changed pages, unless it is a full one. */
        long bytes();

        /** The longest that one stage stopped for its barrier. */
        Duration pause();

        /** How long its barrier took to pass every stage, behind the rows in the rings and aligned at each merge. */
        Duration alignment();

        /** From its barrier to its end. */
        Duration duration();
    }
}
