package dev.tailrace.flink;

import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.time.Times;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.Stream;

/**
 * Decides when each row reaches a piece. Most go at once. Two kinds wait, and are part of the piece's state meanwhile:
 *
 * <ul>
 *   <li>All the rows of its streams, until its tables have ended.
 *   <li>A row that is behind its sender's watermark, until the piece's own has got that far. It is then judged as it would be in one
 *       process, however Flink happened to merge the senders.
 * </ul>
 */
final class Intake {
    private record Held(long number, Frame frame) {}

    private static final Comparator<Held> BY_WATERMARK =
            Comparator.<Held>comparingLong(held -> held.frame().watermark()).thenComparingLong(Held::number);

    private final Driver driver;
    private final Budget budget;
    private final boolean judgesLateness;
    private final boolean hasOneSender;
    private final boolean[] updating;
    private final ArrayDeque<Frame> backlog = new ArrayDeque<>();
    private final PriorityQueue<Held> held = new PriorityQueue<>(BY_WATERMARK);
    private long count;
    private boolean loading = true;
    private long given = Times.START;

    Intake(RunningPiece running, Driver driver, Budget budget) {
        Node head = running.piece.head();
        this.driver = driver;
        this.budget = budget;
        judgesLateness = running.parts.plan().spec(head).latePort() >= 0;
        hasOneSender = running.piece.kind() == Cut.Kind.LOOKUP;
        updating = new boolean[head.inputs().size()];
        for (int input = 0; input < updating.length; input++) {
            updating[input] = head.inputs().get(input).shape().updating();
        }
    }

    void offer(Frame frame) {
        if (loading) {
            backlog.add(budget.keep(frame, "a table to end"));
        } else if (hasOneSender) {
            driver.advance(frame.watermark());
            driver.deliver(frame);
        } else if (judgesLateness && frame.watermark() > driver.watermark() && mustWait(frame)) {
            held.add(new Held(count++, budget.keep(frame, "the watermark of another subtask")));
        } else {
            driver.deliver(frame);
        }
    }

    /** Takes a row that waited in a checkpoint. */
    void restore(Frame frame) {
        // A sender's watermark can be lower after a restore, and its next change would then pass this one.
        // A piece with one sender may have another now.
        if (hasOneSender || updating[frame.input()]) {
            frame.forgetWatermark();
        }
        offer(frame);
    }

    void advance(long watermark) {
        given = Math.max(given, watermark);
        if (loading) {
            return;
        }
        while (!held.isEmpty() && held.element().frame().watermark() <= given) {
            Frame frame = budget.free(held.remove().frame());
            driver.advance(frame.watermark());
            driver.deliver(frame);
        }
        driver.advance(given);
    }

    /** The tables have ended, or there are none. Time had got to {@code restored} before any of the rows that wait. */
    void loaded(long restored) {
        loading = false;
        driver.advance(restored);
        while (!backlog.isEmpty()) {
            offer(budget.free(backlog.remove()));
        }
        advance(given);
    }

    /** In the order in which to offer them again. */
    List<Frame> waiting() {
        return Stream.concat(held.stream().sorted(BY_WATERMARK).map(Held::frame), backlog.stream())
                .toList();
    }

    /** A change must not pass an earlier one, whose row it may withdraw. */
    private boolean mustWait(Frame frame) {
        return frame.isBehind() || (updating[frame.input()] && !held.isEmpty());
    }
}
