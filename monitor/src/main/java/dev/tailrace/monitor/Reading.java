package dev.tailrace.monitor;

import dev.tailrace.core.job.Diagnosis;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobMetrics;
import dev.tailrace.core.job.JobState;
import java.time.Duration;
import java.time.Instant;

/**
 * What a job said of itself at one moment.
 *
 * @param nanos by {@link System#nanoTime()}, for rates
 * @param at by the wall clock, for people
 */
record Reading(String job, long nanos, Instant at, JobState state, JobMetrics metrics, Diagnosis diagnosis) {
    static Reading of(Job job) {
        JobState state = job.state(); // First, so that a reading which says the job is over has its last counts.
        return new Reading(job.name(), System.nanoTime(), Instant.now(), state, job.metrics(), job.diagnose());
    }

    /** Durations can be too long for a count of nanoseconds: a watermark may be centuries from the clock. */
    static double seconds(Duration time) {
        return time.toSeconds() + time.toNanosPart() / 1e9;
    }

    boolean isLast() {
        return state == JobState.ENDED || state == JobState.FAILED;
    }
}
