package dev.tailrace.core.job;

import java.util.List;

/**
 * The counters of a job. Immutable. Counters of a running job are read one after another, not at one instant.
 *
 * <p>Only Tailrace implements it, and later versions may add methods.
 */
public interface JobMetrics {
    /** Inputs, operators and outputs, in the order of the plan. */
    List<OperatorMetrics> operators();

    /** The input, operator or output of this name, as {@link Job#explain()} shows it. */
    OperatorMetrics operator(String name);

    /** Those of publishers and sources first, then those between stages. A publisher has one once it has been asked for. */
    List<RingMetrics> rings();

    /** Empty unless the job {@linkplain JobOptions.Builder#sampleLatency samples} its rows. */
    LatencyMetrics latency();

    /** All zeros for a job that takes none. */
    CheckpointMetrics checkpoints();
}
