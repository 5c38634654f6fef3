package dev.tailrace.core.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.control.Sampler;
import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.stage.Stage;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.io.BadRecord;
import dev.tailrace.core.row.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The entries of a job's input log, as calls. Each is journalled and then applied to the first stage, as one change.
 *
 * <p>All that a job does follows from the sequence of these calls: nothing behind them reads a clock or a queue.
 */
public final class InputLog {
    private static final int MAX_DIVERTED_TEXT = 1 << 20;

    private final Stage stage;
    private final Control control;
    private final @Nullable Consumer<BadRecord> badRecordHandler;
    private final List<Input> inputs = new ArrayList<>();
    private @Nullable Journal journal;
    private int laneCount;
    private long clock = Times.START;

    public InputLog(Stage stage, Control control, @Nullable Consumer<BadRecord> badRecordHandler) {
        this.stage = stage;
        this.control = control;
        this.badRecordHandler = badRecordHandler;
    }

    public Input addInput(String name, Node.Input node, boolean wantsUpdateBefore) {
        Input input = new Input(inputs.size(), name, node, stage, wantsUpdateBefore);
        inputs.add(input);
        return input;
    }

    public List<Input> inputs() {
        return inputs;
    }

    /** The lane of this name, made if need be. That is no entry: it is for lanes that are there from the start. */
    public Lane lane(Input input, String name) {
        Lane lane = input.lanesByName.get(name);
        if (lane == null) {
            if (laneCount == Frames.MAX_CHANNELS) {
                throw new IllegalStateException("A job can have 65,536 publishers and splits. Let some share one.");
            }
            lane = new Lane(laneCount++, input, name);
            input.lanesByName.put(name, lane);
            input.lanes.add(lane);
        }
        return lane;
    }

    /** Journals every entry from now on. */
    public void recordTo(Journal newJournal) {
        journal = newJournal;
        for (Input input : inputs) {
            newJournal.define(input);
            input.lanes.forEach(newJournal::define);
        }
    }

    /** The time of the latest tick, or {@link Times#START} before the first. */
    public long clock() {
        return clock;
    }

    public void resumeClock(long time) {
        clock = time;
    }

    /** An insert, or a delete or update as {@link ChangePacker} makes it. */
    public void row(Lane lane, Row row) {
        begin(Frames.ROW, lane.id, row);
        lane.rows.add(1);
        if (Words.kindCode(row) == Rows.INSERT && lane.jumps == null) {
            wake(lane);
            insert(lane, row);
        } else {
            admit(lane, row);
        }
        stage.endChange();
    }

    /** A watermark that the lane itself gave, which also ends its idleness. */
    public void watermark(Lane lane, long watermark) {
        begin(Frames.WATERMARK, lane.id, watermark);
        wake(lane);
        promise(lane, watermark);
        stage.endChange();
    }

    /** A watermark that the clock gave. */
    public void clockWatermark(Lane lane, long watermark) {
        begin(Frames.CLOCK_WATERMARK, lane.id, watermark);
        promise(lane, watermark);
        stage.endChange();
    }

    public void idle(Lane lane) {
        if (!lane.idle && !lane.ended && lane.input.timed) {
            begin(Frames.IDLE, lane.id, 1);
            setIdle(lane, true);
            stage.endChange();
        }
    }

    public void end(Lane lane) {
        if (!lane.ended) {
            begin(Frames.END, lane.id, 0);
            lane.ended = true;
            wake(lane);
            promise(lane, Times.END);
            stage.endChange();
            if (allEnded()) {
                stage.finish();
                stage.endChange();
            }
        }
    }

    /** A split that its source has named. It is an entry only if the split is new. */
    public Lane open(Input input, String name) {
        Lane known = input.lanesByName.get(name);
        if (known != null) {
            return known;
        }
        boolean wasIdle = input.watermarks.allIdle();
        Lane lane = lane(input, name);
        if (journal != null) {
            journal.define(lane);
        }
        begin(Frames.OPEN, lane.id, 0);
        if (wasIdle) {
            input.stream.onIdle(false);
            stage.endChange();
        }
        return lane;
    }

    public void tick(long now) {
        begin(Frames.TICK, 0, now);
        clock = now;
        stage.setClock(now);
        stage.tick();
        stage.endChange();
    }

    /** A bad record, as a row of {@link RejectedRecord#SCHEMA}. */
    public void reject(Input input, Row row) {
        BadRecord record = new RejectedRecord(input.name, row.copy());
        if (badRecordHandler == null) {
            // Not journalled: once the record is mended, the job can go on from here.
            input.counters.badRecords.add(1);
            throw control.fail(
                    "on a bad record in input '%s': %s: %s".formatted(input.name, record.where(), record.reason()),
                    null);
        }
        rejected(input, row);
    }

    /** A bad record that the job goes on from. */
    public void rejected(Input input, Row row) {
        begin(Frames.REJECT, input.id, row);
        input.counters.badRecords.add(1);
        if (badRecordHandler != null) {
            flush();
            report(badRecordHandler, new RejectedRecord(input.name, row.copy()));
        }
    }

    /** The source has given all the rows and bad records so far, and would go on from this position. */
    public void position(Input input, WordBuffer position) {
        begin(Frames.POSITION, input.id, position);
        Words.copy(position, input.position);
        input.rejectsAtPosition = input.counters.badRecords.own();
        for (int i = 0; i < input.lanes.size(); i++) {
            Lane lane = input.lanes.get(i);
            lane.rowsAtPosition = lane.rows.own();
        }
    }

    /** The source has no more, and is not to be opened again. */
    public void exhausted(Input input) {
        begin(Frames.EXHAUSTED, input.id, 0);
        input.exhausted = true;
    }

    /** Follows a row with the time of its publishing, unless that is {@link Sampler#NONE}. It is no entry. */
    public void stamp(long publishedAt) {
        if (publishedAt != Sampler.NONE) {
            stage.stamp(publishedAt);
        }
    }

    /** No more entries are at hand. */
    public void flush() {
        if (journal != null) {
            journal.flush();
        }
        stage.flush();
    }

    private void report(Consumer<BadRecord> handler, BadRecord record) {
        try {
            handler.accept(record);
        } catch (Throwable e) {
            throw control.fail("in the handler of the bad record at " + record.where(), e);
        }
    }

    private void insert(Lane lane, Row row) {
        long time = lane.input.eventTime(row);
        Words.setEventTime(row, time);
        lane.input.stream.onRow(row);
        reach(lane, time);
    }

    private void reach(Lane lane, long time) {
        if (time > lane.latestTime) {
            if (Long.compareUnsigned(time - lane.latestTime, Progress.LEAP_NANOS) >= 0) {
                lane.progress.leapt(lane.rows.own(), lane.latestTime, time);
            }
            lane.latestTime = time;
            raise(lane, lane.input.watermarkAt(time));
        } else {
            lane.progress.behind.set(time);
        }
    }

    /** The way in for all but a plain insert. A delete says nothing of time, so it does not end idleness. */
    private void admit(Lane lane, Row row) {
        boolean isDelete = Words.kindCode(row) == Rows.DELETE;
        long time = isDelete ? Times.START : lane.input.eventTime(row);
        if (!isDelete) {
            wake(lane);
        }
        JumpGuard jumps = lane.jumps;
        if (jumps != null && (jumps.isHolding() || jumps.isJump(time))) {
            jumps.hold(row, time);
            settle(lane, Times.START);
        } else {
            apply(lane, row);
        }
    }

    private void apply(Lane lane, Row row) {
        Input input = lane.input;
        int kind = Words.kindCode(row);
        if (kind == Rows.INSERT) {
            insert(lane, row);
        } else if (input.isChangelog && kind == Rows.DELETE) {
            input.changelog.delete(row);
        } else if (input.isChangelog) {
            reach(lane, input.changelog.update(row));
        } else if (kind == Rows.DELETE && !input.deleteKey.isEmpty()) {
            emitAside(input.deletes, row);
        } else {
            throw control.fail(
                    "to replay input '%s': it was recorded with deletes or updates that it no longer takes. Declare it as it was."
                            .formatted(input.name),
                    null);
        }
    }

    /** Passes on or diverts the held rows that can be decided, ahead of this watermark. */
    private void settle(Lane lane, long watermark) {
        JumpGuard jumps = lane.jumps;
        for (JumpGuard.Held held; jumps != null && (held = jumps.nextSettled(watermark)) != null; ) {
            if (held.accepted) {
                apply(lane, held.row);
            } else {
                divert(lane, held.row, jumps.reason(held));
            }
        }
    }

    private void divert(Lane lane, Row row, String reason) {
        Input input = lane.input;
        input.counters.badRecords.add(1);
        input.rejectsAtPosition++; // It is not one that the source will reject again.
        emitAside(input.diverted, row);
        if (badRecordHandler != null) {
            if (journal != null) {
                journal.flush();
            }
            String where = "'%s', settled at entry %d of the input log".formatted(lane.name, stage.position());
            report(
                    badRecordHandler,
                    new RejectedRecord(
                            input.name,
                            RejectedRecord.toRow(where, reason, row.toString().getBytes(UTF_8), MAX_DIVERTED_TEXT)));
        }
    }

    private static void emitAside(Receiver side, Row row) {
        Words.setKindCode(row, Rows.INSERT);
        Words.setEventTime(row, Times.START);
        side.onRow(row);
    }

    /** A watermark that no row gave. */
    private void promise(Lane lane, long watermark) {
        if (watermark > lane.watermark) {
            settle(lane, watermark);
            raise(lane, watermark);
        }
    }

    private boolean allEnded() {
        // Lanes mostly end in order, so the last of each input settles it.
        return inputs.stream()
                        .allMatch(input -> !input.lanes.isEmpty() && input.lanes.get(input.lanes.size() - 1).ended)
                && inputs.stream().flatMap(input -> input.lanes.stream()).allMatch(lane -> lane.ended);
    }

    private void begin(int type, int channel, long word) {
        long entry = stage.beginEntry();
        if (journal != null) {
            journal.append(entry, type, channel, word);
        }
    }

    private void begin(int type, int channel, WordBuffer body) {
        long entry = stage.beginEntry();
        if (journal != null) {
            journal.append(entry, type, channel, body);
        }
    }

    private void wake(Lane lane) {
        if (lane.idle) {
            setIdle(lane, false);
        }
    }

    private void raise(Lane lane, long watermark) {
        if (watermark > lane.watermark && lane.input.timed) {
            lane.watermark = watermark;
            lane.progress.watermark.set(watermark);
            if (lane.input.watermarks.advance(lane.number, watermark)) {
                announce(lane.input);
            }
        }
    }

    private void setIdle(Lane lane, boolean idle) {
        Input input = lane.input;
        boolean wasIdle = input.watermarks.allIdle();
        lane.idle = idle;
        if (input.watermarks.setIdle(lane.number, idle)) {
            announce(input);
        }
        if (input.watermarks.allIdle() != wasIdle) {
            input.stream.onIdle(!wasIdle);
        }
    }

    private void announce(Input input) {
        if (input.guarded && !settleAll(input)) {
            return;
        }
        input.counters.watermark.set(input.watermarks.merged());
        input.stream.onWatermark(input.watermarks.merged());
    }

    /**
     * The watermark can pass a lane that is idle, and that lane's held rows must go first. Returns whether the watermark is still
     * to be announced, since those rows may have announced a later one.
     */
    private boolean settleAll(Input input) {
        long watermark = input.watermarks.merged();
        for (int i = 0; i < input.lanes.size(); i++) {
            Lane lane = input.lanes.get(i);
            if (watermark > lane.watermark) {
                settle(lane, watermark);
            }
        }
        return input.watermarks.merged() == watermark;
    }
}
