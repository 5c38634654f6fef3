package dev.tailrace.monitor;

import static java.util.Objects.requireNonNull;
import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;

import dev.tailrace.core.job.JobMetrics;
import dev.tailrace.core.job.LatencyMetrics;
import dev.tailrace.core.job.OperatorMetrics;
import dev.tailrace.core.job.RingMetrics;
import java.time.Duration;
import java.util.Map;
import java.util.function.ToLongFunction;

/** What happened between two readings. Its rates are NaN if there is only one. */
final class Interval {
    final Reading last;

    private final JobMetrics earlier;
    private final Map<String, OperatorMetrics> before;
    private final Map<String, OperatorMetrics> after;
    private final double seconds;

    Interval(Reading first, Reading last) {
        this.last = last;
        earlier = first.metrics();
        before = byName(earlier);
        after = byName(last.metrics());
        seconds = (last.nanos() - first.nanos()) / 1e9;
    }

    OperatorMetrics step(String name) {
        return requireNonNull(after.get(name));
    }

    double perSecond(String step, ToLongFunction<OperatorMetrics> counter) {
        return (counter.applyAsLong(step(step)) - counter.applyAsLong(requireNonNull(before.get(step)))) / seconds;
    }

    /** The share of the time in which the ring's writer waited for room. */
    double blockedShare(RingMetrics ring) {
        Duration already = earlier.rings().stream()
                .filter(old -> old.from().equals(ring.from()) && old.to().equals(ring.to()))
                .map(RingMetrics::blocked)
                .findFirst()
                .orElse(Duration.ZERO);
        return Math.min(1, Reading.seconds(ring.blocked().minus(already)) / seconds);
    }

    LatencyMetrics latency() {
        return last.metrics().latency().since(earlier.latency());
    }

    private static Map<String, OperatorMetrics> byName(JobMetrics metrics) {
        return metrics.operators().stream().collect(toMap(OperatorMetrics::name, identity()));
    }
}
