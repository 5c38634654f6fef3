package dev.tailrace.monitor;

import java.util.Map;
import java.util.TreeMap;

/**
 * One series of numbers, named in Micrometer's manner.
 *
 * @param unit "seconds", "bytes", or empty for a count
 */
record Series(String name, boolean isCounter, String unit, String help, Map<String, String> tags) {
    static Series counter(String name, String unit, String help) {
        return new Series("tailrace." + name, true, unit, help, Map.of());
    }

    static Series gauge(String name, String unit, String help) {
        return new Series("tailrace." + name, false, unit, help, Map.of());
    }

    Series tagged(String key, String value) {
        Map<String, String> more = new TreeMap<>(tags);
        more.put(key, value);
        return new Series(name, isCounter, unit, help, more);
    }
}
