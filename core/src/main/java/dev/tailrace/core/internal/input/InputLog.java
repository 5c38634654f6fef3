package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.stage.Stage;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.io.BadRecord;
import dev.tailrace.core.row.Row;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The entries of a job's input log, as calls. Each is applied to the first stage at once, as one change.
 *
 * <p>All that a job does follows from the sequence of these calls: nothing behind them reads a clock or a queue.
 */
public final class InputLog {
    private final Stage stage;
    private final Control control;
    private final @Nullable Consumer<BadRecord> badRecordHandler;

    public InputLog(Stage stage, Control control, @Nullable Consumer<BadRecord> badRecordHandler) {
        this.stage = stage;
        this.control = control;
        this.badRecordHandler = badRecordHandler;
    }

    public void row(Lane lane, Row row) {
        Input input = lane.input;
        begin(lane);
        lane.rows.add(1);
        long time = input.timed ? Words.get(row, input.timeOffset) : Times.START;
        Words.setEventTime(row, time);
        input.stream.onRow(row);
        if (time > lane.latestTime) {
            lane.latestTime = time;
            if (input.delay >= 0) {
                raise(lane, Math.min(Times.minus(time, input.delay), Times.END - 1));
            }
        }
        stage.endChange();
    }

    /** A watermark that the lane itself gave, which also ends its idleness. */
    void watermark(Lane lane, long watermark) {
        begin(lane);
        raise(lane, watermark);
        stage.endChange();
    }

    /** A watermark that the clock gave. */
    void clockWatermark(Lane lane, long watermark) {
        stage.beginEntry();
        raise(lane, watermark);
        stage.endChange();
    }

    void idle(Lane lane) {
        if (!lane.idle && !lane.ended) {
            stage.beginEntry();
            setIdle(lane, true);
            stage.endChange();
        }
    }

    void end(Lane lane) {
        if (!lane.ended) {
            lane.ended = true;
            watermark(lane, Times.END);
        }
    }

    /** A split that its source has just found. */
    Lane open(Input input, String name) {
        boolean wasIdle = input.watermarks.allIdle();
        Lane lane = new Lane(input, name);
        if (wasIdle) {
            stage.beginEntry();
            input.stream.onIdle(false);
            stage.endChange();
        }
        return lane;
    }

    void tick(long now) {
        stage.beginEntry();
        stage.setClock(now);
        stage.tick();
        stage.endChange();
    }

    void reject(Input input, BadRecord record) {
        stage.beginEntry();
        input.counters.badRecords.add(1);
        if (badRecordHandler == null) {
            throw control.fail(
                    "on a bad record in input '%s': %s: %s".formatted(input.name, record.where(), record.reason()),
                    null);
        }
        try {
            badRecordHandler.accept(record);
        } catch (Throwable e) {
            throw control.fail("in the handler of the bad record at " + record.where(), e);
        }
    }

    private void begin(Lane lane) {
        stage.beginEntry();
        if (lane.idle) {
            setIdle(lane, false);
        }
    }

    private static void raise(Lane lane, long watermark) {
        if (watermark > lane.watermark && lane.input.timed) {
            lane.watermark = watermark;
            if (lane.input.watermarks.advance(lane.number, watermark)) {
                announce(lane.input);
            }
        }
    }

    private static void setIdle(Lane lane, boolean idle) {
        Input input = lane.input;
        if (!input.timed) {
            return;
        }
        boolean wasIdle = input.watermarks.allIdle();
        lane.idle = idle;
        if (input.watermarks.setIdle(lane.number, idle)) {
            announce(input);
        }
        if (input.watermarks.allIdle() != wasIdle) {
            input.stream.onIdle(!wasIdle);
        }
    }

    private static void announce(Input input) {
        input.counters.watermark.set(input.watermarks.merged());
        input.stream.onWatermark(input.watermarks.merged());
    }
}
