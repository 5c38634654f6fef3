package dev.tailrace.benchmarks.jmh;

import dev.tailrace.core.job.JobOptions;
import java.util.concurrent.atomic.AtomicLong;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * What metrics cost a row of bars. They cannot be turned off, and are lost in the noise of {@link #publish}, so {@link #count} makes
 * just their stores.
 */
public class MetricsBenchmark extends WindowBenchmark {
    private final AtomicLong published = new AtomicLong();
    private final AtomicLong rowsIn = new AtomicLong();
    private final AtomicLong laneWatermark = new AtomicLong();
    private final AtomicLong inputWatermark = new AtomicLong();
    private final AtomicLong windowWatermark = new AtomicLong();
    private final AtomicLong sinkWatermark = new AtomicLong();

    /** Every row here moves the watermark, which is the dearest case. */
    @Benchmark
    public void count() {
        long count = published.getPlain() + 1;
        published.setOpaque(count);
        rowsIn.setOpaque(rowsIn.getPlain() + 1);
        laneWatermark.setOpaque(count);
        inputWatermark.setOpaque(count);
        windowWatermark.setOpaque(count);
        sinkWatermark.setOpaque(count);
    }

    /** The same job, timing one row in 64. */
    public static class Sampled extends WindowBenchmark {
        @Override
        JobOptions options() {
            return JobOptions.builder().inline().sampleLatency(64).build();
        }
    }
}
