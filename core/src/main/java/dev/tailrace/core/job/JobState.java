package dev.tailrace.core.job;

/** Where a job is in its life. More may be added. */
public enum JobState {
    RUNNING,
    /** It takes no more rows, and is finishing or closing. */
    STOPPING,
    /** It has finished or was closed. */
    ENDED,
    /** {@link Job#await()} and {@link Job#close()} throw the cause. */
    FAILED
}
