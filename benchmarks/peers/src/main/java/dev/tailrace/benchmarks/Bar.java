package dev.tailrace.benchmarks;

/** The aggregate of {@code bars}. */
public final class Bar extends Windowed {
    public long openTime = Long.MAX_VALUE;
    public long open;
    public long closeTime = Long.MIN_VALUE;
    public long close;
    public long high = Long.MIN_VALUE;
    public long low = Long.MAX_VALUE;
    public long volume;
    public long notional;
    public long count;

    @Override
    void add(Trade trade) {
        if (trade.time < openTime) {
            openTime = trade.time;
            open = trade.price;
        }
        if (trade.time >= closeTime) {
            closeTime = trade.time;
            close = trade.price;
        }
        high = Math.max(high, trade.price);
        low = Math.min(low, trade.price);
        volume += trade.qty;
        notional += trade.price * trade.qty;
        count++;
    }

    @Override
    void deliverTo(Results results) {
        results.bar(symbol, windowEnd, open, high, low, close, volume, notional, count);
    }
}
