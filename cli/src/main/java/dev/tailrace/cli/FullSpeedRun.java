package dev.tailrace.cli;

import com.sun.management.ThreadMXBean;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.job.RowBatch;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.feeds.SimulatedFeed;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Publishes trades as fast as the job takes them, and measures the time and the allocation of every thread that handles rows. */
final class FullSpeedRun {
    record Result(long trades, long nanos, long allocatedBytes) {}

    private static final int BATCH = 256;

    private final ThreadMXBean memory = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    private final List<Thread> threads = new CopyOnWriteArrayList<>(List.of(Thread.currentThread()));
    private final SimulatedFeed feed;

    FullSpeedRun(SimulatedFeed.Builder feed) {
        this.feed = feed.build();
    }

    /** Runs half as many trades first, unmeasured, for the compiler's sake. */
    Result run(long trades, StopSignal stop) throws IOException {
        try (DemoCheckpoints checkpoints = new DemoCheckpoints(stop);
                Job job = stop.watch(DemoPipeline.start(
                        (trade, context) -> {},
                        (bar, context) -> {},
                        checkpoints.options().threadFactory(this::newThread)))) {
            Publisher publisher = job.publisher(DemoPipeline.INPUT);
            RowBuilder row = publisher.newRow();
            RowBatch batch = publisher.newBatch();
            publish(publisher, row, batch, trades / 2);
            long bytesBefore = allocatedBytes();
            long start = System.nanoTime();
            publish(publisher, row, batch, trades);
            // A thread that has ended no longer says what it allocated.
            long bytes = allocatedBytes() - bytesBefore;
            job.finish();
            return new Result(trades, System.nanoTime() - start, bytes);
        }
    }

    private void publish(Publisher publisher, RowBuilder row, RowBatch batch, long trades) {
        for (long left = trades; left > 0; left--) {
            batch.add(feed.next(row));
            if (batch.size() == BATCH || left == 1) {
                publisher.publish(batch);
            }
        }
    }

    private Thread newThread(Runnable work) {
        Thread thread = new Thread(work);
        threads.add(thread);
        return thread;
    }

    private long allocatedBytes() {
        long total = 0;
        for (Thread thread : threads) {
            if (!thread.getName().endsWith("checkpoints")) {
                total += memory.getThreadAllocatedBytes(thread.getId());
            }
        }
        return total;
    }
}
