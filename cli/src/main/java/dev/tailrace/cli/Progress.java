package dev.tailrace.cli;

import dev.tailrace.core.job.Job;
import java.time.Duration;
import java.util.Locale;
import java.util.function.LongSupplier;

/** The line that shows how far a long run has got. */
final class Progress {
    /** A run that ends sooner shows nothing. */
    private static final Duration FIRST_SHOWN = Duration.ofSeconds(1);

    private static final Duration REDRAWN = Duration.ofMillis(250);

    private final Console console;
    private final LongSupplier bytesRead;
    private final long totalBytes;

    /** @param totalBytes 0 if it is not known */
    Progress(Console console, LongSupplier bytesRead, long totalBytes) {
        this.console = console;
        this.bytesRead = bytesRead;
        this.totalBytes = totalBytes;
    }

    void showUntilDone(Job job, String input) {
        long start = System.nanoTime();
        try {
            for (Duration wait = FIRST_SHOWN; !job.await(wait); wait = REDRAWN) {
                console.showProgress(line(job.metrics().operator(input).rowsOut(), System.nanoTime() - start));
            }
        } finally {
            console.clearProgress();
        }
    }

    String line(long rows, long elapsedNanos) {
        long bytes = bytesRead.getAsLong();
        String counts = String.format(Locale.ROOT, "%,d rows, %,.0f a second", rows, rows * 1e9 / elapsedNanos);
        if (bytes == 0) {
            return counts;
        }
        String share = totalBytes == 0
                ? String.format(Locale.ROOT, "%,.1f MB", bytes / 1e6)
                : String.format(
                        Locale.ROOT, "%d%% of %,.1f MB", Math.min(100, bytes * 100 / totalBytes), totalBytes / 1e6);
        return share + ", " + counts;
    }
}
