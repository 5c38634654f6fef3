package dev.tailrace.core.internal.watch;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.control.Counter;
import dev.tailrace.core.internal.control.LastChange;
import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.input.Feed;
import dev.tailrace.core.internal.input.Input;
import dev.tailrace.core.internal.input.Lane;
import dev.tailrace.core.internal.input.Lookout;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.ring.Ring;
import dev.tailrace.core.internal.stage.Line;
import dev.tailrace.core.internal.stage.NodeCounters;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** The parts of a job that other threads may read, and since when each has stood still. Thread-safe. */
public final class Watch implements Lookout {
    private static final int TURNS_PER_GLANCE = 128;
    private static final long NANOS_BETWEEN_LOOKS = 50_000_000;

    final Plan plan;
    final Control control;
    final Line line;
    final List<Input> inputs;
    final Scheduler scheduler;

    /** The sequencer's latest turn, and its latest that found nothing to do. */
    final LastChange lastTurn = new LastChange();

    final LastChange lastRest = new LastChange();

    private final Counter turns = new Counter();
    private final Counter rests = new Counter();
    private final List<Feed> feeds;
    private final NodeCounters[] nodes;
    private final AtomicBoolean looking = new AtomicBoolean();
    private volatile long lookedAt;

    public Watch(Plan plan, Control control, Line line, List<Input> inputs, List<Feed> feeds, Scheduler scheduler) {
        this.plan = plan;
        this.control = control;
        this.line = line;
        this.inputs = inputs;
        this.feeds = feeds;
        this.scheduler = scheduler;
        this.nodes = Stream.concat(
                        inputs.stream().map(input -> input.counters),
                        plan.steps().stream().flatMap(node -> line.counters(node).stream()))
                .toArray(NodeCounters[]::new);
    }

    @Override
    public void turned(boolean foundWork) {
        turns.add(1);
        if (!foundWork) {
            rests.add(1);
        }
        if (turns.own() % TURNS_PER_GLANCE == 0 && scheduler.nanoTime() - lookedAt >= NANOS_BETWEEN_LOOKS) {
            look();
        }
    }

    /** Notes what has moved, unless another thread is doing so. */
    public void look() {
        if (!looking.compareAndSet(false, true)) {
            return;
        }
        long now = scheduler.nanoTime();
        for (int i = 0; i < inputs.size(); i++) {
            List<Lane> lanes = inputs.get(i).lanes;
            for (int j = 0; j < lanes.size(); j++) {
                Lane lane = lanes.get(j);
                lane.progress.lastRow.look(lane.rows.get(), now);
                lane.progress.lastWatermark.look(lane.progress.watermark(), now);
            }
        }
        for (NodeCounters node : nodes) {
            node.lastCall.look(node.calls.get(), now);
            node.lastLoss.look(node.lateRows.get() + node.badRecords.get(), now);
        }
        lastTurn.look(turns.get(), now);
        lastRest.look(rests.get(), now);
        lookedAt = now;
        looking.set(false);
    }

    List<Ring> rings() {
        return Stream.concat(feeds.stream().map(Feed::ring).filter(Objects::nonNull), line.rings().stream())
                .toList();
    }

    long stillFor(LastChange change) {
        return change.stillFor(scheduler.nanoTime());
    }

    /** By the job's clock. */
    long now() {
        return plan.options().clock().getAsLong();
    }
}
