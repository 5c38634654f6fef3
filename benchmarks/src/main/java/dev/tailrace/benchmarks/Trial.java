package dev.tailrace.benchmarks;

import dev.tailrace.core.job.CheckpointMetrics;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.OperatorMetrics;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.job.RowBatch;
import dev.tailrace.core.row.RowBuilder;
import java.nio.file.Path;
import org.HdrHistogram.Histogram;

/** One run of one workload: its input, its sink and its report. */
final class Trial {
    /** Rows handed to a ring at a time, unless the workload is paced. */
    private static final int BATCH = Integer.getInteger("ring.batch", 256);

    private final Workload workload;
    private final Feed feed;
    private final Results results;

    Trial(Workload workload, long rows) {
        this.workload = workload;
        this.feed = new Feed(workload.symbols, rows);
        this.results = new Results(feed);
    }

    /** Returns the report, as one line of JSON. */
    String run(Engine engine) {
        try (Scratch folder = Scratch.create();
                Job job = start(engine, folder.path())) {
            Publisher trades = job.publisher("trades");
            if (workload == Workload.ASOF) {
                TradesAndQuotes.publish(feed, trades, job.publisher("quotes"), engine == Engine.RING ? BATCH : 1);
            } else if (workload.paced()) {
                publishOnSchedule(trades);
            } else if (engine == Engine.RING && BATCH > 1) {
                publishInBatches(trades);
            } else {
                publishEach(feed, trades);
            }
            // Reading the metrics makes garbage, which would count against the rows.
            long entries = workload == Workload.ASOF ? stateEntries(job) : 0;
            // A thread's allocations still count towards the JVM's total after it has ended.
            job.finish();
            return report(engine, Snapshot.take(), job.metrics().checkpoints(), entries);
        }
    }

    private static long stateEntries(Job job) {
        return job.metrics().operators().stream()
                .mapToLong(OperatorMetrics::stateEntries)
                .sum();
    }

    private Job start(Engine engine, Path folder) {
        return Pipelines.of(workload, results, engine == Engine.DURABLE)
                .start(engine.optionsWithStore(folder).build());
    }

    static void publishEach(Feed feed, Publisher trades) {
        RowBuilder row = trades.newRow();
        Trade trade = new Trade();
        for (long i = 0; i < feed.rows; i++) {
            trades.publish(Pipelines.fill(row, feed.fill(i, trade)));
        }
    }

    private void publishInBatches(Publisher trades) {
        RowBuilder row = trades.newRow();
        RowBatch batch = trades.newBatch();
        Trade trade = new Trade();
        for (long i = 0; i < feed.rows; i++) {
            if (batch.add(Pipelines.fill(row, feed.fill(i, trade))).size() == BATCH) {
                trades.publish(batch);
            }
        }
        trades.publish(batch);
    }

    private void publishOnSchedule(Publisher trades) {
        RowBuilder row = trades.newRow();
        Trade trade = new Trade();
        for (long i = 0; i < feed.rows; i++) {
            while (!feed.due(i)) {
                // Poll the clock without pausing, as the peers' sources do.
            }
            trades.publish(Pipelines.fill(row, feed.fill(i, trade)));
        }
    }

    private String report(Engine engine, Snapshot end, CheckpointMetrics checkpoints, long stateEntries) {
        Figures figures = TrialReport.of(engine.label, workload, feed, results, end);
        if (workload == Workload.ASOF) {
            figures.whole("state_entries", stateEntries);
        }
        if (checkpoints.completed() > 0) {
            long ownBytes = end.ownThreadBytes() - feed.endOfWarmUp().ownThreadBytes();
            figures.whole("checkpoints", checkpoints.completed())
                    .whole("checkpoint_bytes", checkpoints.bytesWritten())
                    .decimal("own_thread_bytes_per_row", (double) ownBytes / (feed.rows - feed.warmUpRows), 2);
        }
        return figures.toString();
    }

    static String percentiles(Histogram nanos) {
        return new Figures().percentiles(nanos).members();
    }
}
