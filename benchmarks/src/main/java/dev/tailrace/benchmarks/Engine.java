package dev.tailrace.benchmarks;

import dev.tailrace.core.job.Idling;
import dev.tailrace.core.job.JobOptions;
import java.util.Arrays;

/** The ways to run a workload. */
enum Engine {
    INLINE("tailrace-inline"),
    RING("tailrace-ring");

    final String label;

    Engine(String label) {
        this.label = label;
    }

    static Engine named(String label) {
        return Arrays.stream(values())
                .filter(engine -> engine.label.equals(label))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no engine '" + label + "'."));
    }

    /** The ring has the size and the idle strategy of the hand-written floor's. */
    JobOptions.Builder options() {
        JobOptions.Builder options = JobOptions.builder();
        return this == RING ? options.ringSlots(16_384).idling(Idling.SPIN) : options.inline();
    }
}
