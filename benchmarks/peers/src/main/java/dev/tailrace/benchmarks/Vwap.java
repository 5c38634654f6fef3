package dev.tailrace.benchmarks;

/** The result of {@code signal}. */
public final class Vwap extends Output {
    public String symbol = "";
    public long row;
    public long vwap;

    @Override
    void deliverTo(Results results) {
        results.signal(symbol, row, vwap);
    }

    /** The running sums of one symbol. */
    public static final class Sums {
        public long notional;
        public long volume;

        Vwap add(Trade trade, Vwap result) {
            notional += trade.price * trade.qty;
            volume += trade.qty;
            result.symbol = trade.symbol;
            result.row = trade.row;
            result.vwap = notional / volume;
            return result;
        }
    }
}
