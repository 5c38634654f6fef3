package dev.tailrace.benchmarks;

import static java.time.Duration.ofHours;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import java.util.Locale;

/** The same bars on random keys twice: all in memory, and with a budget of a fifth of their state. */
final class SpillTrial {
    private record Run(long checksum, double seconds) {}

    private final int keys;
    private long stateBytes;

    SpillTrial(int keys) {
        this.keys = keys;
    }

    /** Returns the report, as one line of JSON. */
    String run() {
        try (Scratch folder = Scratch.create()) {
            Run inMemory = run(
                    JobOptions.builder()
                            .checkpoints(
                                    Checkpoints.in(folder.path()).onDemandOnly().withoutJournal()),
                    true);
            Run spilling = run(JobOptions.builder().stateBudget(stateBytes / 5).spillTo(folder.path()), false);
            return String.format(
                    Locale.ROOT,
                    "{\"rows\":%d,\"state_bytes\":%d,\"budget_bytes\":%d,\"in_memory_s\":%.1f,\"spilling_s\":%.1f,\"same_results\":%b}",
                    2L * keys,
                    stateBytes,
                    stateBytes / 5,
                    inMemory.seconds(),
                    spilling.seconds(),
                    inMemory.checksum() == spilling.checksum());
        }
    }

    private Run run(JobOptions.Builder builder, boolean measuresState) {
        JobOptions options = builder.inline().build();
        Feed feed = new Feed(keys, 2L * keys);
        Results results = new Results(feed);
        try (Job job = Pipelines.bars(ofHours(1), results, false).start(options)) {
            long start = System.nanoTime();
            Trial.publishEach(feed, job.publisher("trades"));
            long nanos = System.nanoTime() - start;
            if (measuresState) {
                job.checkpoint(); // Its size is that of the state.
                stateBytes = job.metrics().checkpoints().bytesWritten();
            }
            start = System.nanoTime();
            job.finish();
            return new Run(results.checksum(), (nanos + System.nanoTime() - start) / 1e9);
        }
    }
}
