package dev.tailrace.benchmarks;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/** Sorts the pauses of one thread by cause, from what its counters have done since the pause before. */
final class Pauses {
    enum Cause {
        /** The row closed windows. */
        FIRING,
        COLLECTOR,
        /** The thread could have run, and other threads had the cores. */
        NO_CORE,
        /** It came between rows, so no code of the engine was running. */
        IDLE,
        /** The thread has taken a page fault since the pause before. */
        PAGE_FAULT,
        /** The thread waited: for a lock, the disk, a safepoint or the hypervisor. */
        BLOCKED,
        /** The thread worked. */
        WORK
    }

    private static final long LONG_NANOS = 1_000_000;

    private static final class Tally {
        long longest;
        long longOnes;
    }

    private final Map<Cause, Tally> tallies = new EnumMap<>(Cause.class);
    private final Histogram nanosPerResult = new Histogram(TimeUnit.HOURS.toNanos(1), 3);
    private final ThreadCounters counters;
    private long faults;
    private long ownNanos;

    Pauses(ThreadCounters counters) {
        this.counters = counters;
        for (Cause cause : Cause.values()) {
            tallies.put(cause, new Tally());
        }
    }

    /** A clock that stands still while a cause is being found, so that no row is charged for that. */
    long now() {
        return System.nanoTime() - ownNanos;
    }

    /** Like the two below, returns the time at which it is done. */
    long begin() {
        counters.read();
        return now();
    }

    long betweenRows(long nanos) {
        return note(nanos, false, 0);
    }

    long inRow(long nanos, long fired) {
        if (fired > 0) {
            nanosPerResult.recordValue(nanos / fired);
        }
        return note(nanos, true, fired);
    }

    void describe(Figures figures) {
        counters.read();
        figures.whole("firings", nanosPerResult.getTotalCount())
                .whole("firing_ns_per_result", nanosPerResult.getValueAtPercentile(50))
                .whole("page_faults", faults + counters.pageFaults())
                .whole("finding_causes_ns", ownNanos);
        tallies.forEach((cause, tally) -> {
            String name = cause.name().toLowerCase(Locale.ROOT);
            figures.whole(name + "_max_ns", tally.longest).whole(name + "_over_1ms", tally.longOnes);
        });
    }

    private long note(long nanos, boolean inRow, long fired) {
        long start = System.nanoTime();
        counters.read();
        faults += counters.pageFaults();
        Tally tally = requireNonNull(tallies.get(fired > 0 ? Cause.FIRING : causeOf(nanos, inRow)));
        tally.longest = Math.max(tally.longest, nanos);
        tally.longOnes += nanos > LONG_NANOS ? 1 : 0;
        ownNanos += System.nanoTime() - start;
        return now();
    }

    private Cause causeOf(long nanos, boolean inRow) {
        if (counters.collections() > 0) {
            return Cause.COLLECTOR;
        }
        if (counters.nanosWithoutCore() > nanos / 2) {
            return Cause.NO_CORE;
        }
        if (!inRow) {
            return Cause.IDLE;
        }
        if (counters.pageFaults() > 0) {
            return Cause.PAGE_FAULT;
        }
        return counters.nanosNotRunning() > nanos / 2 ? Cause.BLOCKED : Cause.WORK;
    }
}
