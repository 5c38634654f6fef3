package dev.tailrace.benchmarks;

/** One input row. Public and mutable, so that it is also a ring slot and a Flink POJO. */
public final class Trade {
    /** Position in the feed, from 0. */
    public long row;

    public String symbol = "";
    /** Event time in epoch milliseconds. */
    public long time;
    /** In ticks. */
    public long price;

    public long qty;
}
