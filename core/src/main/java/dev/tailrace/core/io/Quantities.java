package dev.tailrace.core.io;

import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a number and its unit, as Flink's options write them. */
final class Quantities {
    private static final Pattern QUANTITY = Pattern.compile("\\s*([0-9]+)\\s*([a-zµ]*)\\s*");

    private Quantities() {}

    static Duration duration(String text) {
        Matcher parts = parts(text);
        return Duration.of(
                Long.parseLong(parts.group(1)), timeUnit(parts.group(2)).toChronoUnit());
    }

    static TimeUnit timeUnit(String unit) {
        return switch (unit) {
            case "ns", "nano", "nanos", "nanosecond", "nanoseconds" -> TimeUnit.NANOSECONDS;
            case "us", "µs", "micro", "micros", "microsecond", "microseconds" -> TimeUnit.MICROSECONDS;
            case "", "ms", "milli", "millis", "millisecond", "milliseconds" -> TimeUnit.MILLISECONDS;
            case "s", "sec", "secs", "second", "seconds" -> TimeUnit.SECONDS;
            case "m", "min", "minute", "minutes" -> TimeUnit.MINUTES;
            case "h", "hour", "hours" -> TimeUnit.HOURS;
            case "d", "day", "days" -> TimeUnit.DAYS;
            default -> throw new IllegalArgumentException("That is no unit of time.");
        };
    }

    static long bytes(String text) {
        Matcher parts = parts(text);
        int shift = switch (parts.group(2)) {
            case "", "b", "bytes" -> 0;
            case "k", "kb" -> 10;
            case "m", "mb" -> 20;
            case "g", "gb" -> 30;
            default -> throw new IllegalArgumentException("That is no unit of size.");
        };
        return Math.multiplyExact(Long.parseLong(parts.group(1)), 1L << shift);
    }

    private static Matcher parts(String text) {
        Matcher parts = QUANTITY.matcher(text.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new IllegalArgumentException("That is not a whole number and a unit.");
        }
        return parts;
    }
}
