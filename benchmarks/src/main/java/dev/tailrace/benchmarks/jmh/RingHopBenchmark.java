package dev.tailrace.benchmarks.jmh;

import dev.tailrace.core.job.Idling;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.operators.RowStream;

/** A row through one ring to a sink on another thread, published on its own. This is a rate, not a latency. */
public class RingHopBenchmark extends JobBenchmark {
    @Override
    RowStream steps(RowStream quotes) {
        return quotes;
    }

    @Override
    JobOptions options() {
        return JobOptions.builder().idling(Idling.SPIN).build();
    }
}
