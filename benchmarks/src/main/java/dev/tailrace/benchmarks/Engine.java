package dev.tailrace.benchmarks;

import static java.time.Duration.ofSeconds;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.checkpoint.ChronicleQueues;
import dev.tailrace.core.job.Idling;
import dev.tailrace.core.job.JobOptions;
import java.nio.file.Path;
import java.util.Arrays;

/** The ways to run a workload. */
enum Engine {
    INLINE("tailrace-inline"),
    RING("tailrace-ring"),
    /** A checkpoint every second, and no journal. */
    CHECKPOINTED("tailrace-inline-checkpointed"),
    /** The journal too, and every result goes to a Chronicle queue before it is counted. */
    DURABLE("tailrace-inline-durable");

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
    JobOptions.Builder options(Path folder) {
        JobOptions.Builder options = JobOptions.builder();
        return switch (this) {
            case INLINE -> options.inline();
            case RING -> options.ringSlots(16_384).idling(Idling.SPIN);
            case CHECKPOINTED ->
                options.inline().checkpoints(everySecond(folder).withoutJournal());
            case DURABLE -> options.inline().checkpoints(everySecond(folder));
        };
    }

    /** With a sink for {@link Pipelines#STORE} if this engine stores its results. */
    JobOptions.Builder optionsWithStore(Path folder) {
        JobOptions.Builder options = options(folder);
        return this == DURABLE
                ? options.sink(Pipelines.STORE, ChronicleQueues.sink(folder.resolve("results")))
                : options;
    }

    Engine requireInline(String workload) {
        if (this == RING) {
            throw new IllegalArgumentException(
                    "'" + workload + "' runs on the caller's thread. Give an inline engine.");
        }
        return this;
    }

    private static Checkpoints everySecond(Path folder) {
        return Checkpoints.in(folder.resolve("state")).every(ofSeconds(1));
    }
}
