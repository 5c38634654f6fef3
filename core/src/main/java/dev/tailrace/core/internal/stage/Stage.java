package dev.tailrace.core.internal.stage;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.state.PagePool;
import dev.tailrace.core.internal.state.StateFailure;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Operators fused by direct calls. Confined to one thread, and driven from outside: by the sequencer, or by the ring
 * from the stage before.
 *
 * <p>Rows and watermarks enter through the {@link Receiver} of their stream. The events here concern the whole stage;
 * each visits the operators in plan order and then goes on to the next stage.
 */
public final class Stage {
    final Control control;
    final PagePool pages;
    /** The entry of the input log that is being processed. */
    long position;

    long now;
    boolean changeOpen;
    boolean unflushed;

    private Outlet outlet = Outlet.NONE;
    private Host[] hosts = {};
    private Map<Port, Receiver> entrances = Map.of();
    private boolean finished;
    private final String name;
    private final Scheduler scheduler;
    private long pauseNanos;
    private long passedAt;

    /** Set in the last stage of a job that samples latency. */
    @Nullable
    Latencies latencies;
    /** Written last at a barrier, so that whoever sees it also sees what the barrier saved. */
    private volatile int lastBarrier;

    private volatile boolean drained;

    private volatile boolean closed;

    Stage(String name, Control control, Scheduler scheduler, PagePool pages) {
        this.name = name;
        this.scheduler = scheduler;
        this.control = control;
        this.pages = pages;
    }

    void assemble(List<Host> inPlanOrder, Map<Port, Receiver> streams, Outlet next) {
        hosts = inPlanOrder.toArray(Host[]::new);
        entrances = streams;
        outlet = next;
    }

    /** Where a stream that starts before this stage enters it. */
    public Receiver entrance(Port stream) {
        return requireNonNull(entrances.get(stream));
    }

    /** Starts the next entry of the input log, and returns its number. */
    public long beginEntry() {
        return ++position;
    }

    /** The number of the latest entry. */
    public long position() {
        return position;
    }

    /** Numbers the next entry one more than this. */
    public void resumeAt(long entry) {
        position = entry;
    }

    /** Tells those that asked that the entry has caused all its rows. */
    public void endChange() {
        if (changeOpen) {
            closeChange();
        }
    }

    /** Tells those that asked that no more events are at hand. */
    public void flush() {
        if (unflushed) {
            unflushed = false;
            for (Host host : hosts) {
                host.flush();
            }
        }
    }

    public void setClock(long time) {
        now = time;
        outlet.marker(Frames.CLOCK, time);
    }

    public void tick() {
        for (Host host : hosts) {
            if (host.spec.usesClock()) {
                host.tick();
            }
        }
        outlet.marker(Frames.TICK, 0);
    }

    /** Every input has ended. */
    public void finish() {
        for (Host host : hosts) {
            host.finish();
        }
        outlet.marker(Frames.FINISH, 0);
    }

    /** Freezes the state, sends the barrier on and goes on. Only pages changed after barrier {@code since} will be stored. */
    public void barrier(int barrier, int since) {
        long start = scheduler.nanoTime();
        flush();
        for (Host host : hosts) {
            host.barrier(barrier, since);
        }
        passedAt = scheduler.nanoTime();
        pauseNanos = passedAt - start;
        lastBarrier = barrier;
        outlet.marker(Frames.BARRIER, (long) barrier << 32 | since);
    }

    /** Follows all that a sampled row has caused. */
    public void stamp(long publishedAt) {
        if (latencies != null) {
            latencies.record(publishedAt);
        } else {
            outlet.marker(Frames.STAMP, publishedAt);
        }
    }

    /** Marks the end of a replay, so that the starting thread can wait for every stage to reach it. */
    public void drain() {
        flush();
        drained = true;
        outlet.marker(Frames.DRAIN, 0);
    }

    @Override
    public String toString() {
        return Arrays.stream(hosts).map(Host::name).collect(Collectors.joining(", ", name + " (", ")"));
    }

    public void open() {
        for (Host host : hosts) {
            host.open();
        }
    }

    /** The last event. {@code inputEnded} tells the end of the input from a job that was closed. */
    public void stop(boolean inputEnded) {
        flush();
        finished = inputEnded;
        outlet.marker(Frames.STOP, inputEnded ? 1 : 0);
    }

    /** Closes the operators that are open. Does not throw. */
    public void close() {
        for (Host host : hosts) {
            host.close(finished && !control.hasFailed());
        }
        pages.close();
        closed = true;
    }

    String name() {
        return name;
    }

    boolean hasPassed(int barrier) {
        return lastBarrier == barrier;
    }

    long pauseNanos() {
        return pauseNanos;
    }

    long passedAt() {
        return passedAt;
    }

    boolean isClosed() {
        return closed;
    }

    boolean isDrained() {
        return drained;
    }

    /** Brings the state within its budget. If that fails, the operator with the most entries is named. */
    void trim() {
        try {
            pages.trim();
        } catch (StateFailure e) {
            Host largest = Collections.max(
                    Arrays.asList(hosts), Comparator.comparingLong(host -> host.counters.stateEntries()));
            throw control.fail("in '" + largest.name() + "'", e);
        }
    }

    void closeChange() {
        for (Host host : hosts) {
            host.endChange();
        }
        changeOpen = false;
        outlet.marker(Frames.CHANGE_END, 0);
    }

    void firing(long time, int keyGroup) {
        // One watermark can fire a million windows, and a cancelled job must not wait for them.
        control.abortIfFailed();
        trim();
        outlet.firing(time, keyGroup);
    }
}
