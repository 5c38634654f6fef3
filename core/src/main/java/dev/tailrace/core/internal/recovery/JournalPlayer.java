package dev.tailrace.core.internal.recovery;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.input.Input;
import dev.tailrace.core.internal.input.InputLog;
import dev.tailrace.core.internal.input.Lane;
import dev.tailrace.core.internal.input.RejectedRecord;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.stage.Stage;
import dev.tailrace.core.internal.storage.DamagedLogException;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** Applies the entries of a journal to a job, whose inputs and lanes it finds by name. */
final class JournalPlayer {
    private final JournalReader journal;
    private final InputLog log;
    private final Stage stage;
    private final Map<String, Input> inputs = new HashMap<>();
    private final Map<Input, Row> views = new HashMap<>();
    /** By channel, for the current segment. */
    private final Int2ObjectHashMap<Lane> lanes = new Int2ObjectHashMap<>();

    private final Row rejected = Rows.blank(RejectedRecord.SCHEMA);
    private final WordBuffer position = Words.newBuffer();
    private long segment;
    private long ignored;

    JournalPlayer(JournalReader journal, JobParts job) {
        this.journal = journal;
        this.log = job.log();
        this.stage = job.line().first();
        for (Input input : log.inputs()) {
            inputs.put(input.name, input);
            views.put(input, Rows.blank(input.schema));
        }
    }

    /** The entries so far that were for inputs which the job does not have. */
    long ignored() {
        return ignored;
    }

    /** Makes the lanes that the current segment has named so far, so that they hold the watermark as they did. */
    void addNamedLanes() throws IOException {
        int opening = Frames.type(journal.frame()[0]) == Frames.OPEN ? Frames.channel(journal.frame()[0]) : -1;
        for (int channel : journal.lanes.keySet()) {
            if (channel != opening) {
                lane(channel, false);
            }
        }
    }

    /** The event time of the current entry, or {@link Times#START} if it is not a row with one. */
    long eventTime() throws IOException {
        long[] frame = journal.frame();
        Lane lane = Frames.type(frame[0]) == Frames.ROW ? lane(Frames.channel(frame[0]), false) : null;
        return lane == null ? Times.START : lane.timeOf(frame, 0);
    }

    /** Applies the current entry, under the number that it was recorded with. */
    void apply() throws IOException {
        long[] frame = journal.frame();
        int type = Frames.type(frame[0]);
        int channel = Frames.channel(frame[0]);
        stage.resumeAt(journal.entry() - 1);
        switch (type) {
            case Frames.TICK -> log.tick(frame[1]);
            case Frames.REJECT, Frames.POSITION, Frames.EXHAUSTED ->
                applyToInput(
                        type,
                        inputs.get(journal.definition(journal.inputs, channel).name()),
                        frame);
            default -> applyToLane(type, lane(channel, type == Frames.OPEN), frame);
        }
        stage.resumeAt(journal.entry());
    }

    private void applyToInput(int type, @Nullable Input input, long[] frame) {
        if (input == null) {
            ignored++;
        } else if (type == Frames.REJECT) {
            log.rejected(input, show(frame, rejected));
        } else if (type == Frames.POSITION) {
            log.position(input, show(frame, position));
        } else {
            log.exhausted(input);
        }
    }

    private void applyToLane(int type, @Nullable Lane lane, long[] frame) throws DamagedLogException {
        if (lane == null) {
            ignored++;
            return;
        }
        switch (type) {
            case Frames.ROW -> log.row(lane, show(frame, requireNonNull(views.get(lane.input))));
            case Frames.WATERMARK -> log.watermark(lane, frame[1]);
            case Frames.CLOCK_WATERMARK -> log.clockWatermark(lane, frame[1]);
            case Frames.IDLE -> log.idle(lane);
            case Frames.END -> log.end(lane);
            case Frames.OPEN -> {}
            default -> throw new DamagedLogException("entry %d is of unknown type %d".formatted(journal.entry(), type));
        }
    }

    private static <T extends WordBuffer> T show(long[] frame, T view) {
        Words.point(view, frame, 1, Frames.length(frame[0]) - 1);
        Words.setKindCode(view, Frames.kind(frame[0]));
        return view;
    }

    private @Nullable Lane lane(int channel, boolean opening) throws IOException {
        if (segment != journal.segment()) {
            segment = journal.segment();
            lanes.clear();
        }
        Lane lane = lanes.get(channel);
        if (lane != null) {
            return lane;
        }
        JournalReader.LaneName name = journal.definition(journal.lanes, channel);
        Input input = inputs.get(name.input().name());
        if (input == null) {
            return null;
        }
        if (!name.input().schema().equals(input.schema.toString())) {
            throw new IOException(
                    "input '%s' was recorded as %s, and is now %s. Declare it as it was, and convert it with select"
                            .formatted(input.name, name.input().schema(), input.schema));
        }
        lane = opening ? log.open(input, name.name()) : log.lane(input, name.name());
        lanes.put(channel, lane);
        return lane;
    }
}
