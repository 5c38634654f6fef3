package dev.tailrace.benchmarks;

/** One input row. Reused for every row. */
final class Trade {
    /** Position in the feed, from 0. */
    long row;

    String symbol = "";
    /** Event time in epoch milliseconds. */
    long time;
    /** In ticks. */
    long price;

    long qty;
}
