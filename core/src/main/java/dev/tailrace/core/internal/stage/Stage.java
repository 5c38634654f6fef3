package dev.tailrace.core.internal.stage;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.state.PagePool;
import java.util.List;
import java.util.Map;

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

    Stage(Control control, PagePool pages) {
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

    /** Starts the next entry of the input log. */
    public void beginEntry() {
        position++;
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
        outlet.firing(time, keyGroup);
    }
}
