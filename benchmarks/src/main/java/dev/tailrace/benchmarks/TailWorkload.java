package dev.tailrace.benchmarks;

import java.util.Arrays;
import java.util.Optional;

/** The open-loop workloads that look for pauses; docs/performance.md describes them. */
enum TailWorkload {
    /** The feed has a million rows in ten seconds of event time, so a window ends in every second of the run. */
    BARS("tail-bars", 10_000, 10_000, 1_000, 12_000_000),
    GROWTH("tail-growth", 1_000, 3_600_000, 2_000, 10_000_000),
    GROWTH_RESERVED("tail-growth-reserved", 1_000, 3_600_000, 2_000, 10_000_000),
    COLD_START("tail-cold-start", 1_000, 1_000, 10_000, 100_000),
    WARM_START("tail-warm-start", 1_000, 1_000, 10_000, 100_000);

    final String label;
    final int symbols;
    final long windowMs;
    final long nanosPerRow;
    final long defaultRows;

    TailWorkload(String label, int symbols, long windowMs, long nanosPerRow, long defaultRows) {
        this.label = label;
        this.symbols = symbols;
        this.windowMs = windowMs;
        this.nanosPerRow = nanosPerRow;
        this.defaultRows = defaultRows;
    }

    /** Whether every row has a key of its own. Otherwise the rows make bars. */
    boolean grows() {
        return this == GROWTH || this == GROWTH_RESERVED;
    }

    static Optional<TailWorkload> named(String label) {
        return Arrays.stream(values()).filter(each -> each.label.equals(label)).findFirst();
    }
}
