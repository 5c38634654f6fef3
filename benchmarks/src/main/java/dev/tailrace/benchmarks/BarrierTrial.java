package dev.tailrace.benchmarks;

import static java.time.Duration.ofHours;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.operators.Pipeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/**
 * What a checkpoint costs an inline job with a journal and an open bar for each of many keys: the barrier's pause, the latency of the
 * rows that come while it is written, and the time to restore it.
 *
 * <p>Rows come at a steady 100,000 a second on random keys, and are timed from when they were due.
 */
final class BarrierTrial {
    private static final long NANOS_PER_ROW = 10_000;
    private static final long ROWS_BETWEEN_CHECKPOINTS = 30_000;
    private static final int WARM_UP_CHECKPOINTS = 3;

    private final Feed feed;
    private final int checkpoints;
    private final Trade trade = new Trade();
    private final Histogram resting = new Histogram(TimeUnit.HOURS.toNanos(1), 3);
    private final Histogram inFlight = new Histogram(TimeUnit.HOURS.toNanos(1), 3);
    private final List<Long> pauses = new ArrayList<>();
    private final List<Long> durations = new ArrayList<>();
    private final Semaphore wanted = new Semaphore(0);
    private volatile boolean writing;

    BarrierTrial(int keys, int checkpoints) {
        this.feed = Feed.endless(keys);
        this.checkpoints = checkpoints;
    }

    /** Returns the report, as one line of JSON. */
    String run() {
        Pipeline pipeline = Pipelines.bars(ofHours(1), new Results(feed), false);
        try (Scratch folder = Scratch.create()) {
            JobOptions options = JobOptions.builder()
                    .inline()
                    .checkpoints(Checkpoints.in(folder.path()).onDemandOnly())
                    .build();
            long bytes = measureCheckpoints(pipeline, options);
            System.gc(); // A restart would not have the old job's state to collect.
            long start = System.nanoTime();
            try (Job restored = pipeline.start(options)) {
                return report(restored, bytes, System.nanoTime() - start);
            }
        }
    }

    /** Returns the average size of a checkpoint. */
    private long measureCheckpoints(Pipeline pipeline, JobOptions options) {
        try (Job job = pipeline.start(options)) {
            Publisher trades = job.publisher("trades");
            RowBuilder row = trades.newRow();
            for (String symbol : feed.symbols()) {
                trade.symbol = symbol;
                trade.time = Feed.EPOCH_MS;
                trades.publish(Pipelines.fill(row, trade));
            }
            System.gc();
            CompletableFuture<Void> asking = CompletableFuture.runAsync(() -> askForCheckpoints(job));
            for (int round = -WARM_UP_CHECKPOINTS; round < checkpoints && !asking.isDone(); round++) {
                if (round == 0) {
                    resting.reset();
                    inFlight.reset();
                }
                publishAroundOneCheckpoint(trades, row);
            }
            asking.join();
            return job.metrics().checkpoints().bytesWritten() / (WARM_UP_CHECKPOINTS + checkpoints);
        }
    }

    private void publishAroundOneCheckpoint(Publisher trades, RowBuilder row) {
        long due = System.nanoTime();
        for (long i = 0; i <= ROWS_BETWEEN_CHECKPOINTS || writing; i++) {
            if (i == ROWS_BETWEEN_CHECKPOINTS) {
                writing = true;
                wanted.release();
            }
            due += NANOS_PER_ROW;
            while (System.nanoTime() < due) {
                // Polls the clock without pausing.
            }
            feed.fill(trade.row + 1, trade).time = Feed.EPOCH_MS;
            trades.publish(Pipelines.fill(row, trade));
            (i < ROWS_BETWEEN_CHECKPOINTS ? resting : inFlight).recordValue(System.nanoTime() - due);
        }
    }

    private void askForCheckpoints(Job job) {
        for (int round = -WARM_UP_CHECKPOINTS; round < checkpoints; round++) {
            wanted.acquireUninterruptibly();
            try {
                long start = System.nanoTime();
                job.checkpoint();
                if (round >= 0) {
                    durations.add(System.nanoTime() - start);
                    pauses.add(job.metrics().checkpoints().lastPause().toNanos());
                }
            } finally {
                writing = false;
            }
        }
    }

    private String report(Job restored, long bytes, long restoreNanos) {
        Collections.sort(pauses);
        Collections.sort(durations);
        return String.format(
                Locale.ROOT,
                "{\"keys\":%d,\"checkpoints\":%d,\"checkpoint_bytes\":%d,\"checkpoint_p50_ms\":%d,\"pause_p50_ns\":%d,\"pause_max_ns\":%d,"
                        + "\"resting\":{%s},\"in_flight\":{%s},\"restore_ms\":%d}",
                restored.metrics().operator("bars").stateEntries(),
                checkpoints,
                bytes,
                durations.get(checkpoints / 2) / 1_000_000,
                pauses.get(checkpoints / 2),
                pauses.get(checkpoints - 1),
                Trial.percentiles(resting),
                Trial.percentiles(inFlight),
                restoreNanos / 1_000_000);
    }
}
