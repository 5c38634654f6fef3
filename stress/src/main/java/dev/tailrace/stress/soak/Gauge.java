package dev.tailrace.stress.soak;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** One quantity, sampled through the run. */
final class Gauge {
    static final String HEADING = "%-28s %10s %10s %10s %10s".formatted("", "early", "late", "peak", "allowed");

    private final String name;
    private final long allowedGrowth;
    private final Callable<Long> reading;
    private final List<Long> samples = new ArrayList<>();

    Gauge(String name, long allowedGrowth, Callable<Long> reading) {
        this.name = name;
        this.allowedGrowth = allowedGrowth;
        this.reading = reading;
    }

    String name() {
        return name;
    }

    long sample() throws Exception {
        long value = reading.call();
        samples.add(value);
        return value;
    }

    /** The first quarter of the run is warm-up. Medians of the second and the last see past the saw-tooth of segments. */
    boolean isFlat() {
        return median(3) - median(1) <= allowedGrowth;
    }

    String summary() {
        long peak = samples.stream().skip(samples.size() / 4).reduce(0L, Math::max);
        return "%-28s %10d %10d %10d %+10d  %s"
                .formatted(name, median(1), median(3), peak, allowedGrowth, isFlat() ? "flat" : "GROWS");
    }

    private long median(int quarter) {
        List<Long> sorted = samples.subList(samples.size() * quarter / 4, samples.size() * (quarter + 1) / 4).stream()
                .sorted()
                .toList();
        return sorted.get(sorted.size() / 2);
    }
}
