package dev.tailrace.core.internal.stage;

import dev.tailrace.core.internal.control.Scheduler;
import java.time.Duration;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.SingleWriterRecorder;

/** The times that sampled rows took. The last stage records them and never waits; any thread may read. */
public final class Latencies {
    private static final long LONGEST_NANOS = Duration.ofDays(1).toNanos();
    private static final int DIGITS = 2;

    private final Scheduler scheduler;
    private final SingleWriterRecorder recorder = new SingleWriterRecorder(LONGEST_NANOS, DIGITS);
    private final Histogram total = new Histogram(LONGEST_NANOS, DIGITS);
    private Histogram spare = recorder.getIntervalHistogram();

    Latencies(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    void record(long stamp) {
        recorder.recordValue(Math.max(0, Math.min(LONGEST_NANOS, scheduler.nanoTime() - stamp)));
    }

    /** A copy of all the samples so far. */
    public synchronized Histogram read() {
        spare = recorder.getIntervalHistogram(spare);
        total.add(spare);
        return total.copy();
    }
}
