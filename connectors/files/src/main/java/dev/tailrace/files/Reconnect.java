package dev.tailrace.files;

import java.time.Duration;

/** When a source connects again. The wait doubles with each failure, and starts over once data arrives. Immutable. */
public final class Reconnect {
    final long firstNanos;
    final long longestNanos;
    final long mostFailures;

    private Reconnect(long firstNanos, long longestNanos, long mostFailures) {
        this.firstNanos = firstNanos;
        this.longestNanos = longestNanos;
        this.mostFailures = mostFailures;
    }

    /** From 100 ms up to 30 s, for ever. */
    public static Reconnect defaults() {
        return backOff(Duration.ofMillis(100), Duration.ofSeconds(30));
    }

    /** Each wait is cut by up to a half at random, so that many clients do not return together. */
    public static Reconnect backOff(Duration first, Duration longest) {
        if (first.isZero() || longest.compareTo(first) < 0) {
            throw new IllegalArgumentException(
                    "The waits go from %s to %s. Give a first above zero, and a longest no shorter."
                            .formatted(first, longest));
        }
        return new Reconnect(Alarm.nanos(first, "first wait"), Alarm.nanos(longest, "longest wait"), Long.MAX_VALUE);
    }

    /** Fails the job when this many connections have failed or ended with no data in between. */
    public Reconnect giveUpAfter(int failures) {
        if (failures < 1) {
            throw new IllegalArgumentException("Cannot give up after %d failures. Give 1 or more.".formatted(failures));
        }
        return new Reconnect(firstNanos, longestNanos, failures);
    }
}
