package dev.tailrace.core.internal.time;

import java.time.Duration;
import java.util.List;

/** Checks and prints the durations that users give. */
public final class Durations {
    private static final Duration LONGEST = Duration.ofNanos(Long.MAX_VALUE);
    private static final List<String> UNITS = List.of("ns", "us", "ms", "s", "m", "h", "d");
    private static final List<Integer> STEPS = List.of(1000, 1000, 1000, 60, 60, 24);

    private Durations() {}

    public static Duration notNegative(String what, Duration value) {
        if (value.isNegative() || value.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException("%s is %s. Give one from zero to 292 years.".formatted(what, value));
        }
        return value;
    }

    public static Duration positive(String what, Duration value) {
        if (value.isZero() || value.isNegative() || value.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException("%s is %s. Give one from 1 ns to 292 years.".formatted(what, value));
        }
        return value;
    }

    /** In the largest unit that keeps it whole: {@code 90s}, {@code 2m}. */
    public static String format(Duration value) {
        long count = value.toNanos();
        int unit = 0;
        while (count != 0 && unit < STEPS.size() && count % STEPS.get(unit) == 0) {
            count /= STEPS.get(unit++);
        }
        return count == 0 ? "0s" : count + UNITS.get(unit);
    }
}
