package dev.tailrace.core.job;

import java.time.Duration;

/**
 * How long sampled rows took, from the call that published them until the last sink had taken all that they caused. Immutable.
 * Times are good to 1%, and are zero while there is no sample.
 *
 * <p>Only Tailrace implements it, and later versions may add methods.
 *
 * @see JobOptions.Builder#sampleLatency
 */
public interface LatencyMetrics {
    /** One row in this many is sampled, or none if it is 0. */
    int oneIn();

    long samples();

    /** The time that this percentage of the samples did not exceed, such as 99.9. */
    Duration percentile(double percent);

    Duration mean();

    Duration max();

    /** Only the samples taken after an earlier reading of the same job. */
    LatencyMetrics since(LatencyMetrics earlier);
}
