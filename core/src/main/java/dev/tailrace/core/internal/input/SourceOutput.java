package dev.tailrace.core.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.core.internal.ring.FrameWriter;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.io.Split;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns what a source says into frames for the sequencer. */
final class SourceOutput implements SourceContext {
    static final Schema SPLIT_NAME = Schema.builder().string("name").build();
    static final StringField NAME = SPLIT_NAME.stringField("name");

    private final Input input;
    private final FrameWriter frames;
    private final RowGate gate;
    private final ChangePacker changes;
    private final boolean eager;
    private final RowBuilder row;
    private final Map<String, Split> splits = new LinkedHashMap<>();
    private @Nullable SplitOutput only;
    private @Nullable SourcePosition position;
    private boolean polling;
    private boolean wrote;
    private long emitted;

    /** With {@code eager}, each row is handed over at once, in case the poll never returns. */
    SourceOutput(Input input, FrameWriter frames, int maxRowBytes, boolean eager) {
        this.eager = eager;
        this.input = input;
        this.frames = frames;
        this.gate = new RowGate(input, maxRowBytes);
        this.changes = new ChangePacker(input, gate);
        this.row = input.schema.newRow();
    }

    /** Ends the source's {@code open}, and returns the names of its splits. */
    List<String> opened() {
        if (position == null && Words.length(input.position) > 0) {
            throw SourcePosition.mismatch("It declares no position, but one was saved");
        }
        if (splits.isEmpty()) {
            only = new SplitOutput(input.name, 0);
            splits.put(input.name, only);
        }
        if (position != null) {
            position.take();
        }
        polling = true;
        return List.copyOf(splits.keySet());
    }

    /** Ends one poll, whose frames are handed over in one step. */
    void polled(boolean exhausted) {
        if (position != null && position.take()) {
            writer().putRow(Frames.POSITION, 0, position.taken);
        }
        if (exhausted) {
            writer().putWord(Frames.EXHAUSTED, 0, 0);
        }
        handOver();
    }

    /** The position as it was last taken, or null if the source has none. */
    @Nullable
    WordBuffer position() {
        return position == null ? null : position.taken;
    }

    void handOver() {
        if (wrote) {
            wrote = false;
            frames.publish();
        }
    }

    @Override
    public String input() {
        return input.name;
    }

    @Override
    public Schema schema() {
        return input.schema;
    }

    @Override
    public int maxRowBytes() {
        return gate.maxRowBytes();
    }

    @Override
    public RowBuilder newRow() {
        Words.restart(row);
        return row;
    }

    @Override
    public Split split(String name) {
        Split split = splits.get(name);
        if (split == null) {
            if (splits.size() == Frames.MAX_CHANNELS) {
                throw new IllegalStateException("A source can have 65,536 splits. Share one between several parts.");
            }
            split = new SplitOutput(name, splits.size());
            splits.put(name, split);
            if (polling) {
                writer().putRow(Frames.OPEN, 0, SPLIT_NAME.newRow().set(NAME, name));
                // A source that finds its splits as it goes would otherwise be held back by one that it never uses.
                if (only != null && !only.used) {
                    only.idle();
                }
            }
        }
        return split;
    }

    @Override
    public RowBuilder position(Schema schema) {
        if (polling || position != null) {
            throw new IllegalStateException("A source declares its position once, in open.");
        }
        position = new SourcePosition(schema, input);
        return position.row;
    }

    @Override
    public void reject(String where, String reason, byte[] bytes) {
        writer().putRow(Frames.REJECT, 0, RejectedRecord.toRow(where, reason, bytes, gate.maxRowBytes()));
    }

    @Override
    public void emit(RowBuilder emittedRow) {
        only().emit(emittedRow);
    }

    @Override
    public void delete(RowBuilder deleted) {
        only().delete(deleted);
    }

    @Override
    public void update(RowBuilder before, RowBuilder after) {
        only().update(before, after);
    }

    @Override
    public void heartbeat(long epochNanos) {
        only().heartbeat(epochNanos);
    }

    @Override
    public void watermark(long epochNanos) {
        only().watermark(epochNanos);
    }

    @Override
    public void idle() {
        only().idle();
    }

    @Override
    public void caughtUp(boolean caughtUp) {
        only().caughtUp(caughtUp);
    }

    @Override
    public void end() {
        only().end();
    }

    private Split only() {
        if (only == null) {
            checkPolling();
            throw new IllegalStateException("The source has declared splits, so it must go through one of them.");
        }
        return only;
    }

    private FrameWriter writer() {
        checkPolling();
        wrote = true;
        return frames;
    }

    private void checkPolling() {
        if (!polling) {
            throw new IllegalStateException("A source cannot emit or reject in open. Do it in poll.");
        }
    }

    private final class SplitOutput implements Split {
        private final String name;
        private final int number;
        private boolean ended;
        private boolean used;

        SplitOutput(String name, int number) {
            this.name = name;
            this.number = number;
        }

        @Override
        public void emit(RowBuilder emittedRow) {
            gate.checkShape(emittedRow);
            emitted++;
            if (fits(emittedRow)) {
                openWriter().putRow(Frames.ROW, number, emittedRow);
            }
            sent(emittedRow);
        }

        @Override
        public void delete(RowBuilder deleted) {
            changes.prepareDelete(deleted);
            emitted++;
            if (fits(deleted)) {
                Row change = changes.delete(deleted);
                openWriter().putRow(Frames.ROW, number, change);
            }
            sent(deleted);
        }

        @Override
        public void update(RowBuilder before, RowBuilder after) {
            changes.prepareUpdate(before, after);
            emitted++;
            if (fits(after) && fits(before)) {
                Row change = changes.update(before, after);
                openWriter().putRow(Frames.ROW, number, change);
            }
            Words.restart(before);
            sent(after);
        }

        @Override
        public void heartbeat(long epochNanos) {
            watermark(input.watermarkAt(epochNanos));
        }

        @Override
        public void watermark(long epochNanos) {
            openWriter().putWord(Frames.WATERMARK, number, epochNanos);
        }

        @Override
        public void idle() {
            openWriter().putWord(Frames.IDLE, number, 1);
        }

        @Override
        public void caughtUp(boolean caughtUp) {
            openWriter().putWord(Frames.CAUGHT_UP, number, caughtUp ? 1 : 0);
        }

        @Override
        public void end() {
            // Time ends only with the source, since more splits may follow this one.
            writer().putWord(Frames.IDLE, number, 1);
            ended = true;
        }

        /** Rejects a row that is too large, and says whether it is not. */
        private boolean fits(RowBuilder given) {
            if (!gate.isTooLarge(given)) {
                return true;
            }
            reject(
                    "row %d of the source".formatted(emitted),
                    gate.tooLarge(given),
                    given.toString().getBytes(UTF_8));
            return false;
        }

        private void sent(RowBuilder given) {
            Words.restart(given);
            if (eager) {
                frames.publish();
            }
        }

        private FrameWriter openWriter() {
            if (ended) {
                throw new IllegalStateException("Split '" + name + "' has ended, and can give nothing more.");
            }
            used = true;
            return writer();
        }
    }
}
