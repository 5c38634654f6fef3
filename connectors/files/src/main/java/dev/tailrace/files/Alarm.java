package dev.tailrace.files;

import java.time.Duration;

/** Spaces out the looks that an idle source takes. It is due until it is first set. */
final class Alarm {
    private boolean set;
    private long at;

    boolean isDue() {
        set = set && System.nanoTime() - at < 0;
        return !set;
    }

    void setIn(long nanos) {
        set = true;
        at = System.nanoTime() + nanos;
    }

    /** A setting in nanoseconds. */
    static long nanos(Duration time, String what) {
        if (time.isNegative() || time.compareTo(Duration.ofDays(365)) > 0) {
            throw new IllegalArgumentException("The %s is %s. Give a time from zero to a year.".formatted(what, time));
        }
        return time.toNanos();
    }
}
