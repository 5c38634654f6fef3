package dev.tailrace.cli;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.core.job.CheckpointMetrics;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;

/** The checkpoints of one run of the demo, in a temporary folder that closing removes. */
final class DemoCheckpoints implements Closeable {
    static final Duration INTERVAL = Duration.ofSeconds(1);

    private final Path folder;
    private long longestPauseNanos;

    DemoCheckpoints(StopSignal stop) throws IOException {
        folder = Files.createTempDirectory("tailrace-demo-");
        stop.arm(this);
    }

    /** With no journal, which at full speed would take gigabytes. */
    JobOptions.Builder options() {
        return JobOptions.builder()
                .checkpoints(Checkpoints.in(folder).every(INTERVAL).withoutJournal());
    }

    /** A job tells only of its last pause, so call this more often than it takes checkpoints, and at its end. */
    void notePause(Job job) {
        longestPauseNanos = Math.max(
                longestPauseNanos, job.metrics().checkpoints().lastPause().toNanos());
    }

    String report(Job job) {
        notePause(job);
        CheckpointMetrics taken = job.metrics().checkpoints();
        return String.format(
                Locale.ROOT,
                "  %d checkpoints of %,d bytes on average; the longest that a stage paused for one was %,.1f us\n",
                taken.completed(),
                taken.bytesWritten() / Math.max(1, taken.completed()),
                longestPauseNanos / 1e3);
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
