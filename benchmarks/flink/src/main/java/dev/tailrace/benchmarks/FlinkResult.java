package dev.tailrace.benchmarks;

/** One symbol's window. Flink's operators accumulate in it too. Its fields are public, for Flink's fast serialiser. */
public abstract class FlinkResult {
    public String symbol = "";
    public long windowEnd;
    public long count;
    public long volume;
    public long high;

    abstract void deliverTo(Results results);

    void add(FlinkTrades.Element trade) {
        count++;
        volume += trade.qty;
        high = Math.max(high, trade.price);
    }

    /** Of {@code sliding}, for a pane or a whole window. */
    public static final class Activity extends FlinkResult {
        @Override
        void deliverTo(Results results) {
            results.activity(symbol, windowEnd, count, volume, high);
        }
    }

    public static final class Bar extends FlinkResult {
        public long openTime = Long.MAX_VALUE;
        public long open;
        public long closeTime = Long.MIN_VALUE;
        public long close;
        public long low = Long.MAX_VALUE;
        public long notional;

        @Override
        void add(FlinkTrades.Element trade) {
            super.add(trade);
            if (trade.time < openTime) {
                openTime = trade.time;
                open = trade.price;
            }
            if (trade.time >= closeTime) {
                closeTime = trade.time;
                close = trade.price;
            }
            low = Math.min(low, trade.price);
            notional += trade.price * trade.qty;
        }

        @Override
        void deliverTo(Results results) {
            results.bar(symbol, windowEnd, open, high, low, close, volume, notional, count);
        }
    }
}
