package dev.tailrace.flink;

import dev.tailrace.core.internal.control.Abort;
import dev.tailrace.core.internal.input.InputLog;
import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.settings.JobSettings;
import dev.tailrace.core.internal.stage.Stage;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.row.Row;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Gives rows and time to the head of a piece. Each frame is one change. */
final class Driver {
    private final RunningPiece running;
    private final Stage stage;
    private final InputLog log;
    private final Receiver[] entrances;
    private final Receiver[] timed;
    private final Row[] views;
    private final boolean readsClock;
    private final JobSettings options;
    private long watermark = Times.START;

    Driver(RunningPiece running) {
        Node head = running.piece.head();
        this.running = running;
        stage = running.parts.line().first();
        log = running.parts.log();
        entrances = running.parts.line().entrances(head).toArray(Receiver[]::new);
        timed = IntStream.range(0, entrances.length)
                .filter(input -> head.inputs().get(input).shape().timed())
                .mapToObj(input -> entrances[input])
                .toArray(Receiver[]::new);
        views = head.inputs().stream()
                .map(port -> Rows.blank(port.shape().schema()))
                .toArray(Row[]::new);
        readsClock = running.parts.plan().needsTicks();
        options = running.parts.plan().options();
    }

    long watermark() {
        return watermark;
    }

    boolean readsClock() {
        return readsClock;
    }

    void deliver(Frame frame) {
        tick();
        int input = frame.input();
        try {
            stage.beginEntry();
            entrances[input].onRow(frame.showFirst(views[input]));
            if (frame.isUpdate()) {
                entrances[input].onRow(frame.showSecond(views[input]));
            }
            stage.endChange();
        } catch (Abort e) {
            throw running.failure();
        }
    }

    /** Flink gives the least watermark of all the inputs, which is all that an operator goes by. */
    void advance(long to) {
        if (to <= watermark) {
            return;
        }
        watermark = to;
        try {
            stage.beginEntry();
            for (Receiver entrance : timed) {
                entrance.onWatermark(to);
            }
            stage.endChange();
        } catch (Abort e) {
            throw running.failure();
        }
    }

    void setIdle(boolean idle) {
        running.run(() -> {
            Arrays.stream(timed).forEach(entrance -> entrance.onIdle(idle));
            stage.endChange();
        });
    }

    void tick() {
        if (readsClock) {
            long now = Times.floor(
                    options.clock().getAsLong(), options.tickInterval().toNanos());
            if (now > log.clock()) {
                running.run(() -> log.tick(now));
            }
        }
    }

    void flush() {
        running.run(stage::flush);
    }

    void finish() {
        advance(Times.END);
        running.run(() -> {
            stage.finish();
            stage.endChange();
            stage.stop(true);
        });
    }
}
