package dev.tailrace.benchmarks;

import java.util.Locale;
import java.util.StringJoiner;
import org.HdrHistogram.Histogram;

/** Builds a report: one line of JSON, with no nesting. Names and texts are the benchmarks' own, and need no escapes. */
final class Figures {
    private final StringJoiner members = new StringJoiner(",");

    static Figures of(String engine, String workload, long rows) {
        return new Figures().text("engine", engine).text("workload", workload).whole("rows", rows);
    }

    Figures text(String name, String value) {
        return add(name, '"' + value + '"');
    }

    Figures whole(String name, long value) {
        return add(name, Long.toString(value));
    }

    Figures decimal(String name, double value, int places) {
        return add(name, String.format(Locale.ROOT, "%." + places + "f", value));
    }

    Figures percentiles(Histogram nanos) {
        return whole("p50_ns", nanos.getValueAtPercentile(50))
                .whole("p90_ns", nanos.getValueAtPercentile(90))
                .whole("p99_ns", nanos.getValueAtPercentile(99))
                .whole("p99_9_ns", nanos.getValueAtPercentile(99.9))
                .whole("p99_99_ns", nanos.getValueAtPercentile(99.99))
                .whole("max_ns", nanos.getMaxValue());
    }

    Figures garbage(Snapshot start, Snapshot end, long rows) {
        return decimal("alloc_bytes_per_row", (double) (end.allocatedBytes() - start.allocatedBytes()) / rows, 1)
                .whole("gc_count", end.collections() - start.collections())
                .whole("gc_ms", end.collectionMs() - start.collectionMs());
    }

    Figures results(Results results) {
        return whole("results", results.count()).text("checksum", "%016x".formatted(results.checksum()));
    }

    /** Without the braces. */
    String members() {
        return members.toString();
    }

    @Override
    public String toString() {
        return "{" + members + "}";
    }

    private Figures add(String name, String json) {
        members.add('"' + name + "\":" + json);
        return this;
    }
}
