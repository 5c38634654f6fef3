package dev.tailrace.core.internal.watch;

import dev.tailrace.core.internal.stage.Latencies;
import dev.tailrace.core.job.LatencyMetrics;
import java.time.Duration;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Sampled latencies, in a histogram that nothing else has. */
final class LatencyReading implements LatencyMetrics {
    private final int oneIn;
    private final Histogram histogram;

    private LatencyReading(int oneIn, Histogram histogram) {
        this.oneIn = oneIn;
        this.histogram = histogram;
    }

    static LatencyMetrics of(Watch job) {
        Latencies latencies = job.line.latencies();
        return new LatencyReading(
                job.plan.options().latencySampling(), latencies == null ? new Histogram(2, 0) : latencies.read());
    }

    @Override
    public int oneIn() {
        return oneIn;
    }

    @Override
    public long samples() {
        return histogram.getTotalCount();
    }

    @Override
    public Duration percentile(double percent) {
        if (!(percent >= 0 && percent <= 100)) {
            throw new IllegalArgumentException("The percentile is %s. Give one from 0 to 100.".formatted(percent));
        }
        return Duration.ofNanos(histogram.getValueAtPercentile(percent));
    }

    /** Synchronized, since a histogram has one iterator for all its callers. */
    @Override
    public synchronized Duration mean() {
        return Duration.ofNanos(Math.round(histogram.getMean()));
    }

    @Override
    public Duration max() {
        return Duration.ofNanos(histogram.getMaxValue());
    }

    @Override
    public LatencyMetrics since(LatencyMetrics earlier) {
        if (!(earlier instanceof LatencyReading other) || other.oneIn != oneIn) {
            throw notEarlier(null);
        }
        Histogram rest = histogram.copy();
        try {
            rest.subtract(other.histogram);
        } catch (IllegalArgumentException e) {
            throw notEarlier(e);
        }
        return new LatencyReading(oneIn, rest);
    }

    @Override
    public String toString() {
        return samples() == 0
                ? "no samples"
                : "%d samples: p50 %s, p99 %s, max %s"
                        .formatted(
                                samples(),
                                Phrases.span(percentile(50)),
                                Phrases.span(percentile(99)),
                                Phrases.span(max()));
    }

    private static IllegalArgumentException notEarlier(@Nullable Throwable cause) {
        return new IllegalArgumentException(
                "since() needs an earlier reading of the same job. Call it on the later of the two.", cause);
    }
}
