package dev.tailrace.core.internal.ring;

import dev.tailrace.core.internal.control.Counter;
import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.flight.BackPressureEvent;
import dev.tailrace.core.internal.flight.Flight;
import org.jspecify.annotations.Nullable;

/** How a full ring has held up its writer. The writer's thread writes it, and any thread may read. */
public final class Pressure {
    public final String from;
    public final String to;
    public final Counter refusedOffers = new Counter();

    private final String job;
    private final Scheduler scheduler;

    /**
     * Twice the nanoseconds waited. During a wait it is odd, and short by the time of the start, so that one read gives
     * both.
     */
    private final Counter waited = new Counter();

    private @Nullable BackPressureEvent event;

    public Pressure(String job, String from, String to, Scheduler scheduler) {
        this.job = job;
        this.from = from;
        this.to = to;
        this.scheduler = scheduler;
    }

    public long blockedNanos() {
        long value = waited.get();
        return ((value & 1) == 0 ? value : value + 2 * scheduler.nanoTime()) >> 1;
    }

    /** Whether the ring's writer is waiting for room. */
    public boolean isBlocked() {
        return (waited.get() & 1) != 0;
    }

    void beginWait() {
        waited.add(1 - 2 * scheduler.nanoTime());
        if (event == null && Flight.mayBeRecording()) {
            event = new BackPressureEvent();
            event.job = job;
            event.from = from;
            event.to = to;
        }
        if (event != null) {
            event.begin();
        }
    }

    void endWait() {
        waited.add(2 * scheduler.nanoTime() - 1);
        if (event != null) {
            event.end();
            event.commit();
        }
    }
}
