package dev.tailrace.benchmarks;

/** Tumbling bars. The watermark delay is shorter than a window, so at most two windows are open. */
final class BarsKernel implements Kernel {
    private static final int COUNT = 0;
    private static final int OPEN_TIME = 1;
    private static final int OPEN = 2;
    private static final int CLOSE_TIME = 3;
    private static final int CLOSE = 4;
    private static final int HIGH = 5;
    private static final int LOW = 6;
    private static final int VOLUME = 7;
    private static final int NOTIONAL = 8;
    private static final int STRIDE = 9;

    private final SymbolTable symbols;
    private final Results results;
    private final long windowMs;
    private long[] older;
    private long[] newer;
    private long olderEnd = Feed.EPOCH_MS;

    BarsKernel(int symbolCount, long windowMs, Results results) {
        this.symbols = new SymbolTable(symbolCount);
        this.results = results;
        this.windowMs = windowMs;
        this.older = new long[symbolCount * STRIDE];
        this.newer = new long[symbolCount * STRIDE];
        for (int at = 0; at < older.length; at += STRIDE) {
            clear(older, at);
            clear(newer, at);
        }
    }

    @Override
    public void accept(Trade trade) {
        long time = trade.time;
        long price = trade.price;
        while (time - Workload.WATERMARK_DELAY_MS >= olderEnd) {
            closeOlder();
        }
        long[] bars = time < olderEnd ? older : newer;
        int at = symbols.idOf(trade.symbol) * STRIDE;
        if (time < bars[at + OPEN_TIME]) {
            bars[at + OPEN_TIME] = time;
            bars[at + OPEN] = price;
        }
        // Jitter makes "is this the latest row?" unpredictable, so select with a mask and not a branch.
        long earlier = (time - bars[at + CLOSE_TIME]) >> 63;
        bars[at + CLOSE_TIME] = (bars[at + CLOSE_TIME] & earlier) | (time & ~earlier);
        bars[at + CLOSE] = (bars[at + CLOSE] & earlier) | (price & ~earlier);
        bars[at + HIGH] = Math.max(bars[at + HIGH], price);
        bars[at + LOW] = Math.min(bars[at + LOW], price);
        bars[at + VOLUME] += trade.qty;
        bars[at + NOTIONAL] += price * trade.qty;
        bars[at + COUNT]++;
    }

    @Override
    public void flush() {
        closeOlder();
        closeOlder();
    }

    private void closeOlder() {
        long[] bars = older;
        for (int id = 0; id < symbols.size(); id++) {
            int at = id * STRIDE;
            if (bars[at + COUNT] > 0) {
                results.bar(
                        symbols.name(id),
                        olderEnd,
                        bars[at + OPEN],
                        bars[at + HIGH],
                        bars[at + LOW],
                        bars[at + CLOSE],
                        bars[at + VOLUME],
                        bars[at + NOTIONAL],
                        bars[at + COUNT]);
                clear(bars, at);
            }
        }
        older = newer;
        newer = bars;
        olderEnd += windowMs;
    }

    private static void clear(long[] bars, int at) {
        bars[at + COUNT] = 0;
        bars[at + OPEN_TIME] = Long.MAX_VALUE;
        bars[at + CLOSE_TIME] = 0;
        bars[at + HIGH] = Long.MIN_VALUE;
        bars[at + LOW] = Long.MAX_VALUE;
        bars[at + VOLUME] = 0;
        bars[at + NOTIONAL] = 0;
    }
}
