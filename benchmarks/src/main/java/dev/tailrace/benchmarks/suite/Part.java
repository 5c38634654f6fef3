package dev.tailrace.benchmarks.suite;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A workload, the engines that take turns at it, and the figures that its table shows. */
record Part(String group, String workload, List<String> engines, List<String> figures) {
    static final String THROUGHPUT = "throughput";
    static final List<String> ONE_THREAD = List.of("floor-inline", "tailrace-inline", "flink-inline", "jet-inline");
    static final List<String> THREADED = List.of("floor-ring", "tailrace-ring", "flink", "jet");
    static final List<String> CHECKPOINTED =
            List.of("floor-inline", "tailrace-inline-checkpointed", "tailrace-inline-durable");

    private static final List<String> EVERY =
            Stream.concat(ONE_THREAD.stream(), THREADED.stream()).toList();
    private static final List<String> WITHOUT_JOURNAL = List.of("tailrace-inline-checkpointed");
    private static final List<String> INLINE = List.of("tailrace-inline");
    private static final String RATE = "rows_per_s alloc_bytes_per_row";
    private static final String LATENCY = "p50_ns p90_ns p99_ns p99_9_ns p99_99_ns max_ns";
    private static final String PAUSES =
            " work_max_ns blocked_max_ns page_fault_max_ns collector_max_ns no_core_max_ns page_faults";
    private static final String GROWTH = "p50_ns p99_ns max_ns last_firing_ns_per_result" + PAUSES;
    private static final String SCALE = "ns_per_row state_bytes_per_key heap_bytes_per_key";

    static final List<Part> ALL = List.of(
            of(THROUGHPUT, "bars", EVERY, RATE),
            of(THROUGHPUT, "sliding", EVERY, RATE),
            of(THROUGHPUT, "bars-1m-keys", EVERY, RATE),
            of("signal", "signal", EVERY, LATENCY),
            of("tail", "tail-bars", CHECKPOINTED, LATENCY + " firing_ns_per_result" + PAUSES),
            of("tail", "tail-growth", CHECKPOINTED, GROWTH),
            of("tail", "tail-growth-reserved", WITHOUT_JOURNAL, GROWTH),
            of(
                    "tail",
                    "tail-burst",
                    WITHOUT_JOURNAL,
                    "heap_before_bytes heap_most_bytes allocated_bytes cancel_ns results_after_cancel"),
            of("tail", "tail-cold-start", CHECKPOINTED, "first_row_ns " + LATENCY),
            of("tail", "tail-warm-start", CHECKPOINTED, "first_row_ns " + LATENCY + " warm_up_ms"),
            of("scale", "scale-base", INLINE, SCALE),
            of("scale", "scale-rows-x10", INLINE, SCALE),
            of("scale", "scale-keys-x10", INLINE, SCALE),
            of("scale", "scale-keys-x100", INLINE, SCALE),
            of("scale", "scale-overlap-x10", INLINE, SCALE),
            of("scale", "scale-overlap-x100", INLINE, SCALE));

    /** Each name is a group or a workload. No name means every part. */
    static List<Part> named(List<String> names) {
        List<String> known = ALL.stream()
                .flatMap(part -> Stream.of(part.group, part.workload))
                .distinct()
                .toList();
        for (String name : names) {
            if (!known.contains(name)) {
                throw new IllegalArgumentException("There is no part '%s'. Choose from %s.".formatted(name, known));
            }
        }
        return ALL.stream()
                .filter(part -> names.isEmpty() || names.contains(part.group) || names.contains(part.workload))
                .toList();
    }

    private static Part of(String group, String workload, List<String> engines, String figures) {
        return new Part(group, workload, engines, Arrays.asList(figures.split(" ")));
    }
}
