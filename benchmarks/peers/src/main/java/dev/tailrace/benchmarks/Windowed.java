package dev.tailrace.benchmarks;

/** The accumulator of one symbol's window, which becomes its result once labelled. */
public abstract class Windowed extends Output {
    public String symbol = "";
    public long windowEnd;

    abstract void add(Trade trade);

    final Windowed label(String symbol, long windowEnd) {
        this.symbol = symbol;
        this.windowEnd = windowEnd;
        return this;
    }
}
