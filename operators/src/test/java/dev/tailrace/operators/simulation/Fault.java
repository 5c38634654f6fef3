package dev.tailrace.operators.simulation;

/** How one run of a job is cut short. */
enum Fault {
    NONE,
    /** From some write on, nothing reaches the disk. */
    KILL,
    /** The same, and what was not forced is then lost or torn. */
    POWER_LOSS,
    /** For a while, no log and no sink has room. */
    FULL_DISK,
    /** For a while, only checkpoints have no room. */
    FULL_FOR_CHECKPOINTS,
    /** The job fails and its disk lives, so it could spoil what is there. */
    SINK_FAILS,
    SOURCE_FAILS,
    /** An orderly stop, as for a deploy. */
    CLOSE
}
