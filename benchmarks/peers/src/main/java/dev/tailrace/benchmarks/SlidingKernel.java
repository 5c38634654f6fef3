package dev.tailrace.benchmarks;

import java.util.Arrays;

/**
 * Sliding windows from panes one slide long. A row touches one pane. Each slide adds the newest pane to
 * running totals and subtracts the expired one; the maximum is searched for only when it has just expired.
 */
final class SlidingKernel implements Kernel {
    private static final int COUNT = 0;
    private static final int VOLUME = 1;
    private static final int MAX = 2;
    private static final int STRIDE = 3;

    private final SymbolTable symbols;
    private final Results results;
    private final long slideMs;
    /** A circular queue of the closed panes of the last window emitted. */
    private final long[][] closed;

    private final long[] totals;
    private int oldest;
    private long[] older;
    private long[] newer;
    private long olderEnd = Feed.EPOCH_MS;

    SlidingKernel(Workload workload, Results results) {
        int length = workload.symbols * STRIDE;
        this.symbols = new SymbolTable(workload.symbols);
        this.results = results;
        this.slideMs = workload.slideMs();
        this.closed = new long[(int) (workload.windowMs / slideMs)][length];
        this.totals = new long[length];
        this.older = new long[length];
        this.newer = new long[length];
    }

    @Override
    public void accept(Trade trade) {
        while (trade.time - Workload.WATERMARK_DELAY_MS >= olderEnd) {
            slide();
        }
        long[] pane = trade.time < olderEnd ? older : newer;
        int at = symbols.idOf(trade.symbol) * STRIDE;
        pane[at + COUNT]++;
        pane[at + VOLUME] += trade.qty;
        pane[at + MAX] = Math.max(pane[at + MAX], trade.price);
    }

    @Override
    public void flush() {
        for (int i = 0; i <= closed.length; i++) {
            slide();
        }
    }

    private void slide() {
        long[] entering = older;
        long[] expired = closed[oldest];
        closed[oldest] = entering;
        oldest = (oldest + 1) % closed.length;
        for (int id = 0; id < symbols.size(); id++) {
            int at = id * STRIDE;
            totals[at + COUNT] += entering[at + COUNT] - expired[at + COUNT];
            totals[at + VOLUME] += entering[at + VOLUME] - expired[at + VOLUME];
            totals[at + MAX] = expired[at + MAX] == totals[at + MAX]
                    ? searchMax(at)
                    : Math.max(totals[at + MAX], entering[at + MAX]);
            if (totals[at + COUNT] > 0) {
                results.activity(symbols.name(id), olderEnd, totals[at + COUNT], totals[at + VOLUME], totals[at + MAX]);
            }
        }
        Arrays.fill(expired, 0);
        older = newer;
        newer = expired;
        olderEnd += slideMs;
    }

    private long searchMax(int at) {
        long max = 0;
        for (long[] pane : closed) {
            max = Math.max(max, pane[at + MAX]);
        }
        return max;
    }
}
