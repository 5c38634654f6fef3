package dev.tailrace.stress.soak;

import java.util.Map;
import java.util.TreeMap;

/** A count and a checksum of each step's results, in constant space and whatever their order. */
final class Tally {
    record Total(long rows, long checksum) {
        Total plus(Total other) {
            return new Total(rows + other.rows, checksum + other.checksum);
        }
    }

    private final Map<String, Total> steps = new TreeMap<>();

    synchronized void add(String step, String id, long value, long times) {
        long hash = (id.hashCode() * 0x9E3779B97F4A7C15L + value) * 0xBF58476D1CE4E5B9L;
        steps.merge(step, new Total(times, times * (hash ^ (hash >>> 31))), Total::plus);
    }

    synchronized Map<String, Total> totals() {
        return new TreeMap<>(steps);
    }
}
