package dev.tailrace.benchmarks;

/** One run of a {@link TailWorkload}. Tailrace and the floor go through the same loop, so the floor shows the machine's own jitter. */
final class TailTrial {
    static final int MOST_ROWS = 100_000_000;
    static final int SCRATCH_ROWS = Integer.getInteger("warmup.rows", 50_000);

    private static final long SCRATCH_NANOS_PER_ROW = 1_000;

    final TailWorkload workload;
    final int rows;
    final Feed feed;
    final Results results;

    /** From the arguments {@code ENGINE WORKLOAD [ROWS]}. */
    static TailTrial of(TailWorkload workload, String[] args) {
        return new TailTrial(workload, args.length > 2 ? Long.parseLong(args[2]) : workload.defaultRows);
    }

    TailTrial(TailWorkload workload, long rows) {
        if (rows < 1_000 || rows > MOST_ROWS) {
            throw new IllegalArgumentException("ROWS must be from 1000 to " + MOST_ROWS);
        }
        this.workload = workload;
        this.rows = (int) rows;
        this.feed = Feed.endless(workload.symbols);
        this.results = new Results(feed);
    }

    /** Returns the report, as one line of JSON. */
    String run(String label, InlineEngine engine) {
        Figures figures = Figures.of(label, workload.label, rows);
        if (workload.grows() || workload == TailWorkload.WARM_START) {
            long start = System.nanoTime();
            engine.warmUp(run -> send(run, 0, SCRATCH_ROWS, SCRATCH_NANOS_PER_ROW, new Figures()));
            figures.whole("warm_up_ms", (System.nanoTime() - start) / 1_000_000);
        }
        try (InlineEngine.Run run = engine.start()) {
            System.gc(); // Moves the symbols, and any reserved state, out of the young generation.
            long unmeasured = workload == TailWorkload.BARS ? rows / 3 : 0;
            if (unmeasured > 0) {
                send(run, 0, unmeasured, workload.nanosPerRow, new Figures());
            }
            send(run, unmeasured, rows, workload.nanosPerRow, figures);
            run.describe(figures);
            flush(run, figures);
        }
        return figures.results(results).toString();
    }

    private void send(InlineEngine.Run run, long from, long to, long nanosPerRow, Figures figures) {
        try (ThreadCounters counters = new ThreadCounters()) {
            new OpenLoop(feed, results, run, counters).send(from, to, nanosPerRow, figures);
        }
    }

    private void flush(InlineEngine.Run run, Figures figures) {
        long before = results.count();
        long start = System.nanoTime();
        run.flush();
        figures.whole("last_firing_ns_per_result", (System.nanoTime() - start) / Math.max(1, results.count() - before));
    }
}
