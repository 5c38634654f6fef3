package dev.tailrace.flink;

import dev.tailrace.core.internal.control.Abort;
import dev.tailrace.core.internal.input.ChangePacker;
import dev.tailrace.core.internal.input.Input;
import dev.tailrace.core.internal.input.PublisherFeed;
import dev.tailrace.core.internal.input.RowGate;
import dev.tailrace.core.internal.input.Sequencer;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.RowBuilder;
import java.io.DataInput;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/** Runs an input that a Flink stream feeds. Each subtask is as one publisher. */
@SuppressWarnings("NullAway.Init") // Flink calls initializeState first.
final class InputOperator<T> extends PieceOperator implements OneInputStreamOperator<T, Frame>, BoundedOneInput {
    private static final long serialVersionUID = 1;

    private final Inflow.Writers<T> writers;

    private transient FlinkPipeline.Writer<T> writer;
    private transient PublisherFeed feed;
    private transient Sequencer sequencer;
    private transient RowBuilder row;
    private transient RowGate gate;
    private transient ChangePacker changes;
    private transient ListState<byte[]> state;
    private transient boolean readsClock;
    private transient long restoredWatermark;

    InputOperator(Recipe recipe, int id, Inflow.Writers<T> writers) {
        super(recipe, id);
        this.writers = writers;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        RunningPiece running = build(false);
        feed = running.hosted.publisher(running.name);
        sequencer = running.hosted.sequencer();
        readsClock = sequencer.mustCatchUp() && !running.piece.isStatic();
        Input input = feed.input();
        if (recipe.watermarked().contains(running.name)) {
            input.ignoreDelay();
        }
        writer = writers.of(input.schema);
        row = input.schema.newRow();
        gate = new RowGate(input, running.parts.plan().options().maxRowBytes());
        changes = new ChangePacker(input, gate);
        state = Stored.list(context, "watermark");
        restoredWatermark = Times.START;
        for (byte[] saved : state.get()) {
            DataInput in = Stored.open(saved);
            // At another parallelism, splits that are further behind may have moved here.
            if (in.readInt() == parallelism()) {
                restoredWatermark = in.readLong();
            }
        }
    }

    @Override
    public void open() throws Exception {
        super.open();
        if (restoredWatermark != Times.START && restoredWatermark != Times.END) {
            signal(Frames.WATERMARK, restoredWatermark);
        }
        if (readsClock) {
            Ticker.every(getProcessingTimeService(), running().tickMillis(), this::watchClock);
        }
    }

    @Override
    public void processElement(StreamRecord<T> element) {
        T value = element.getValue();
        writer.write(value, row);
        try {
            if (readsClock) {
                sequencer.catchUp(feed);
            }
            if (writer.isDelete(value)) {
                feed.row(changes.delete(row));
            } else {
                gate.check(row);
                feed.row(row);
            }
        } catch (Abort e) {
            throw running().failure();
        }
        Words.restart(row);
    }

    @Override
    public void processWatermark(Watermark watermark) {
        signal(Frames.WATERMARK, Millis.fromFlink(watermark.getTimestamp()));
    }

    @Override
    public void processWatermarkStatus(WatermarkStatus status) {
        // A watermark that says nothing new still ends idleness.
        signal(status.isIdle() ? Frames.IDLE : Frames.WATERMARK, Times.START);
    }

    @Override
    public void endInput() {
        signal(Frames.END, 0);
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        state.update(List.of(Stored.bytes(out -> {
            out.writeInt(parallelism());
            out.writeLong(feed.input().time().watermark());
        })));
    }

    /** While the task is held up it reads no rows, and their absence must not count as quiet. */
    private void watchClock() {
        boolean heldUp = Arrays.stream(getContainingTask().getEnvironment().getAllWriters())
                .anyMatch(each -> !each.isAvailable());
        if (!heldUp && !feed.hasEnded()) {
            running().run(sequencer::doWork);
        }
    }

    private void signal(int type, long value) {
        running().run(() -> feed.signal(type, value));
    }

    private int parallelism() {
        return getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks();
    }
}
