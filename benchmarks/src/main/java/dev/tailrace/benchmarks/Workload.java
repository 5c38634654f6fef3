package dev.tailrace.benchmarks;

/** The workloads; docs/performance.md describes them. */
enum Workload {
    BARS("bars", 1_000, 1_000, 40_000_000),

    BARS_SQL("bars-sql", 1_000, 1_000, 40_000_000),
    SLIDING("sliding", 1_000, 10_000, 40_000_000),
    SIGNAL("signal", 1_000, 0, 2_000_000),
    BARS_1M_KEYS("bars-1m-keys", 1_000_000, 60_000, 18_000_000),
    ASOF("asof", 1_000, 0, 40_000_000);

    static final long WATERMARK_DELAY_MS = 50;
    static final long SLIDE_MS = 100;

    /** {@code signal} keeps only the rows whose quantity is above this. */
    static final long ODD_LOT = 100;

    final String label;
    final int symbols;
    final long windowMs;

    final long defaultRows;

    Workload(String label, int symbols, long windowMs, long defaultRows) {
        this.label = label;
        this.symbols = symbols;
        this.windowMs = windowMs;

        this.defaultRows = defaultRows;
    }

    /** Whether rows are sent on a fixed schedule (latency) rather than flat out (throughput). */
    boolean paced() {
        return this == SIGNAL;
    }

    long slideMs() {
        return this == SLIDING ? SLIDE_MS : windowMs;
    }

    /** The first end of a window that is later than {@code time}. */
    long boundaryAfter(long time) {
        return (time / slideMs() + 1) * slideMs();
    }

    static Workload named(String label) {
        for (Workload workload : values()) {
            if (workload.label.equals(label)) {
                return workload;
            }
        }
        throw new IllegalArgumentException("There is no workload '" + label + "'.");
    }
}
