package dev.tailrace.benchmarks;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobFailedException;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.JobState;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.RowBuilder;
import java.util.concurrent.CompletableFuture;

/** Many windows end at once, into a slow sink. One job runs to the end while its heap is watched, and a second is cancelled. */
final class BurstTrial {
    static final String LABEL = "tail-burst";
    static final int DEFAULT_WINDOWS = 1_000_000;

    private static final long SINK_NANOS = 2_000;
    private static final int HEAP_READINGS = 4;

    private final Engine engine;
    private final int windows;
    private Runnable onResult = () -> {};
    private long results;
    private long mostHeap;
    private long cancelledAt;

    BurstTrial(Engine engine, int windows) {
        if (windows < 1_000) {
            throw new IllegalArgumentException("ROWS must be at least 1000");
        }
        this.engine = engine.requireInline(LABEL);
        this.windows = windows;
    }

    /** Returns the report, as one line of JSON. */
    String run() {
        Figures figures = Figures.of(engine.label, LABEL, windows);
        try (Scratch first = Scratch.create();
                Scratch second = Scratch.create()) {
            watchTheHeap(engine.optionsWithStore(first.path()).build(), figures);
            cancel(
                    engine.optionsWithStore(second.path())
                            .closeTimeout(ofMillis(1))
                            .build(),
                    figures);
        }
        return figures.toString();
    }

    private void watchTheHeap(JobOptions options, Figures figures) {
        try (Job job = startWithOpenWindows(options)) {
            onResult = () -> {
                if (results % (windows / HEAP_READINGS) == 0) {
                    mostHeap = Math.max(mostHeap, Snapshot.liveHeapBytes());
                }
            };
            figures.whole("heap_before_bytes", Snapshot.liveHeapBytes());
            Snapshot start = Snapshot.take();
            job.publisher("trades").watermark(Pipelines.AFTER_THE_FEED);
            figures.whole("allocated_bytes", Snapshot.take().allocatedBytes() - start.allocatedBytes())
                    .whole("heap_most_bytes", mostHeap)
                    .whole("results", results);
        }
    }

    /** The job is cancelled during its first result, when it has just looked and so will take longest to look again. */
    private void cancel(JobOptions options, Figures figures) {
        Job job = startWithOpenWindows(options);
        CompletableFuture<Void> asked = new CompletableFuture<>();
        CompletableFuture<Void> closed = asked.thenRunAsync(job::close).exceptionally(cancelled -> null);
        onResult = () -> {
            if (asked.complete(null)) {
                while (job.state() != JobState.FAILED) {
                    Thread.onSpinWait();
                }
                cancelledAt = System.nanoTime();
            }
        };
        try {
            job.publisher("trades").watermark(Pipelines.AFTER_THE_FEED);
            throw new IllegalStateException("The job fired all its windows although it was cancelled.");
        } catch (JobFailedException e) {
            figures.whole("cancel_ns", System.nanoTime() - cancelledAt).whole("results_after_cancel", results - 1);
        } finally {
            asked.complete(null);
            closed.join();
        }
    }

    private Job startWithOpenWindows(JobOptions options) {
        results = 0;
        Job job = Orders.pipeline(ofHours(1), (id, volume, high) -> receiveSlowly(), engine == Engine.DURABLE)
                .start(options);
        Publisher trades = job.publisher("trades");
        RowBuilder row = trades.newRow();
        Trade trade = new Trade();
        trade.time = Feed.EPOCH_MS;
        for (; trade.row < windows; trade.row++) {
            trades.publish(Pipelines.fill(row, trade));
        }
        return job;
    }

    private void receiveSlowly() {
        results++;
        onResult.run();
        long start = System.nanoTime();
        while (System.nanoTime() - start < SINK_NANOS) {
            Thread.onSpinWait();
        }
    }
}
