package dev.tailrace.core.job;

import java.util.List;

/**
 * What a job says of itself, in plain sentences. Immutable. It has names, counts and times, and no values from rows.
 *
 * <p>The sentences are for people and may be reworded; a program should go by {@link Finding#topic()}.
 *
 * <p>Only Tailrace implements it, and later versions may add methods.
 */
public interface Diagnosis {
    /** Problems first. */
    List<Finding> findings();

    /** The text of the findings, one to a line. */
    @Override
    String toString();

    /** One thing that was noticed. Immutable. Only Tailrace implements it, and later versions may add methods. */
    interface Finding {
        Topic topic();

        /** The input, operator, output or job that it is about. */
        String subject();

        /** Whether someone should look into it. */
        boolean isProblem();

        String text();
    }

    /** What a finding is about. More may be added. */
    enum Topic {
        /** Whether the job runs. */
        JOB,
        /** Who holds a watermark back. */
        WATERMARK,
        /** A timestamp that has carried a watermark too far. */
        TIME_JUMP,
        /** What fires next, and what it waits for. */
        NEXT_RESULT,
        BOTTLENECK,
        /** Rows that gave no result. */
        DROPPED,
        CHECKPOINTS
    }
}
