package dev.tailrace.benchmarks;

import java.util.Locale;

/**
 * Sums the hashes of the rows that a changelog leaves, so that neither their order nor rows that were later withdrawn matter.
 * A row's hash folds its columns in order: integers as they are, decimals unscaled, times in milliseconds. Written by one thread.
 */
final class NexmarkChecksum {
    /** A text counts by its length and this many characters: hashing all the padding would cost more than the simplest queries. */
    static final int TEXT_PREFIX = 16;

    private long rows;
    private long sum;

    static long fold(long hash, long value) {
        return hash * SplitMix64.GAMMA + value;
    }

    static long hashOf(CharSequence text) {
        long hash = text.length();
        for (int i = 0, end = Math.min(text.length(), TEXT_PREFIX); i < end; i++) {
            hash = 31 * hash + text.charAt(i);
        }
        return hash;
    }

    void add(long rowHash, boolean withdrawn) {
        long sign = withdrawn ? -1 : 1;
        rows += sign;
        sum += sign * SplitMix64.mix(rowHash);
    }

    /** As members of a JSON object. */
    String json() {
        return String.format(Locale.ROOT, "\"results\":%d,\"checksum\":\"%016x\"", rows, sum);
    }
}
