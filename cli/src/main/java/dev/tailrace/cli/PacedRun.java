package dev.tailrace.cli;

import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.feeds.SimulatedFeed;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * Publishes trades on a schedule and prints their bars.
 *
 * <p>Each trade is timed from when it was due, not from when it was sent, so a stall counts against every trade that
 * it delays. The bars are printed by a third thread, so that a slow terminal is no part of that time.
 */
final class PacedRun {
    /** @param latencies in nanoseconds */
    record Result(Histogram latencies, String checkpoints) {}

    static final int WARM_UP_SECONDS = 1;

    private static final Int64Field ID = SimulatedFeed.SCHEMA.int64Field("id");
    private static final long SECOND = 1_000_000_000;

    private final SimulatedFeed feed;
    private final long rate;
    private final Histogram latencies = new Histogram(Duration.ofHours(1).toNanos(), 3);
    private final BlockingQueue<Row> closedBars = new LinkedBlockingQueue<>(1024);
    private volatile long startNanos = System.nanoTime();

    PacedRun(SimulatedFeed.Builder feed, long rate, int seconds) {
        this.feed = feed.tradesPerSecond(rate).trades(rate * seconds).build();
        this.rate = rate;
    }

    Result run(Console console, StopSignal stop, Monitoring monitoring) throws IOException, InterruptedException {
        try (DemoCheckpoints checkpoints = new DemoCheckpoints(stop);
                Job job = stop.watch(DemoPipeline.start(
                        this::time,
                        (bar, context) -> closedBars.put(bar.copy()),
                        monitoring.prepare(checkpoints.options()).clock(this::marketTime)))) {
            FutureTask<Boolean> publishing = new FutureTask<>(() -> publish(job.publisher(DemoPipeline.INPUT)), true);
            Thread thread = new Thread(publishing, "demo-publisher");
            thread.setDaemon(true);
            monitoring.during(job, console, () -> {
                thread.start();
                printBars(console, job, checkpoints);
            });
            job.await();
            publishing.get();
            return new Result(latencies, checkpoints.report(job));
        } catch (ExecutionException e) {
            throw new IllegalStateException("The demo's publisher failed: " + e.getCause(), e);
        }
    }

    private void publish(Publisher publisher) {
        RowBuilder row = publisher.newRow();
        startNanos = System.nanoTime();
        try {
            for (long id = 0; feed.hasNext(); id++) {
                feed.next(row);
                // Parking oversleeps by tens of microseconds, which would be charged to the engine.
                while (System.nanoTime() < dueNanos(id)) {
                    Thread.onSpinWait();
                }
                publisher.publish(row);
            }
        } finally {
            publisher.end();
        }
    }

    private void time(Row trade, SinkContext context) {
        long id = trade.get(ID);
        if (id >= rate * WARM_UP_SECONDS) {
            latencies.recordValue(Math.min(System.nanoTime() - dueNanos(id), latencies.getHighestTrackableValue()));
        }
    }

    /** The feed replays a fixed morning, so its watermark's lag means something only by that morning's clock. */
    private long marketTime() {
        return DemoPipeline.MARKET_OPENS.getEpochSecond() * SECOND + (System.nanoTime() - startNanos);
    }

    private long dueNanos(long id) {
        return startNanos + id / rate * SECOND + id % rate * SECOND / rate;
    }

    private void printBars(Console console, Job job, DemoCheckpoints checkpoints)
            throws IOException, InterruptedException {
        Table table = null;
        List<Row> bars = new ArrayList<>();
        while (!job.isDone() || !closedBars.isEmpty()) {
            // The bars of one second are printed together, so that one header fits them.
            for (Row bar = nextBar(); bar != null; bar = nextBar()) {
                bars.add(bar);
            }
            checkpoints.notePause(job);
            if (!bars.isEmpty()) {
                table = table != null ? table : new Table(bars.get(0).schema());
                console.print(table.render(bars));
                bars.clear();
            }
        }
    }

    private @Nullable Row nextBar() throws InterruptedException {
        return closedBars.poll(20, TimeUnit.MILLISECONDS);
    }
}
