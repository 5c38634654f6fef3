package dev.tailrace.benchmarks;

import static dev.tailrace.benchmarks.SplitMix64.GAMMA;

import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/** The sink of every workload: counts results, sums their hashes, records latency. Written by one thread. */
final class Results {
    // The counters sit in the middle of an array so that they share no cache line with the feed.
    private static final int COUNT = 16;
    private static final int CHECKSUM = 17;
    private final long[] counters = new long[34];

    /** Measured rows, then warm-up rows: chosen by a sign bit, so both take the same compiled path. */
    private final Histogram[] latencies = {newHistogram(), newHistogram()};

    private final Feed feed;

    Results(Feed feed) {
        this.feed = feed;
    }

    void bar(
            CharSequence symbol,
            long windowEnd,
            long open,
            long high,
            long low,
            long close,
            long volume,
            long notional,
            long count) {
        long prices = fold(fold(fold(fold(fold(hashOf(symbol), windowEnd), open), high), low), close);
        add(fold(fold(fold(prices, volume), notional), count));
    }

    void activity(CharSequence symbol, long windowEnd, long count, long volume, long maxPrice) {
        add(fold(fold(fold(fold(hashOf(symbol), windowEnd), count), volume), maxPrice));
    }

    void match(CharSequence symbol, long row, long quoteTime, long bid, long ask) {
        add(fold(fold(fold(fold(hashOf(symbol), row), quoteTime), bid), ask));
    }

    void order(long id, long volume, long high) {
        add(fold(fold(id, volume), high));
    }

    void signal(CharSequence symbol, long row, long vwap) {
        long latency = System.nanoTime() - feed.intendedNanos(row);
        latencies[(int) ((row - feed.warmUpRows) >>> 63)].recordValue(latency);
        add(fold(fold(hashOf(symbol), row), vwap));
    }

    long count() {
        return counters[COUNT];
    }

    long checksum() {
        return counters[CHECKSUM];
    }

    Histogram latency() {
        return latencies[0];
    }

    private void add(long hash) {
        counters[COUNT]++;
        counters[CHECKSUM] += SplitMix64.mix(hash);
    }

    /** What {@code String.hashCode()} would give, with no string made. */
    private static int hashOf(CharSequence symbol) {
        if (symbol instanceof String string) {
            return string.hashCode(); // The peers' results keep the feed's strings, whose hash is cached.
        }
        int hash = 0;
        for (int i = 0; i < symbol.length(); i++) {
            hash = 31 * hash + symbol.charAt(i);
        }
        return hash;
    }

    private static long fold(long hash, long field) {
        return hash * GAMMA + field;
    }

    private static Histogram newHistogram() {
        return new Histogram(TimeUnit.HOURS.toNanos(1), 3);
    }
}
