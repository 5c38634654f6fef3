package dev.tailrace.flink;

import dev.tailrace.core.internal.plan.SinkSession;
import dev.tailrace.core.internal.recovery.OutputNumbers;
import dev.tailrace.core.internal.recovery.Report;
import dev.tailrace.core.io.ResultNumber;
import java.io.DataInput;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Runs a Tailrace sink, in one subtask. Such a sink expects a restart to give the same results in the same order, which Flink does not
 * promise. So with checkpoints on, results are stored in each checkpoint and written once it is complete, and a restart writes
 * those again that the sink does not hold.
 */
@SuppressWarnings("NullAway.Init") // Flink calls initializeState first.
final class SinkOperator extends PieceOperator implements OneInputStreamOperator<Frame, Frame> {
    private static final long serialVersionUID = 1;
    private static final long FLUSH_MILLIS = 50;

    private transient Driver driver;
    private transient SinkSession session;
    private transient Budget budget;
    private transient ListState<byte[]> state;
    private transient boolean checkpointed;
    private transient ArrayDeque<Frame> pending;

    /** For each checkpoint that is not yet complete, how many frames had come before its barrier. */
    private transient NavigableMap<Long, Long> barriers;

    private long taken;
    private boolean ended;

    SinkOperator(Recipe recipe, int id) {
        super(recipe, id);
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        ReadableConfig settings = getContainingTask().getJobConfiguration();
        checkpointed = Refusals.isCheckpointed(settings);
        RunningPiece running = build(checkpointed);
        Refusals.checkLastCheckpoint(settings, running.name);
        driver = new Driver(running);
        session = running.parts.plan().sessions().get(0);
        budget = new Budget(running.name, recipe.backlogBytes());
        pending = new ArrayDeque<>();
        barriers = new TreeMap<>();
        state = Stored.list(context, "results");
        for (byte[] saved : state.get()) {
            restore(Stored.open(saved));
        }
    }

    @Override
    public void open() throws Exception {
        super.open();
        running().run(() -> {
            OutputNumbers numbers = new OutputNumbers(
                    running().parts.plan(), running().parts.control(), "write to a new place under a new output name");
            if (checkpointed) {
                Report unused = new Report(warning -> {});
                numbers.beforeReplay(false, unused);
                writeUpTo(taken);
                numbers.afterReplay(false, unused);
            } else {
                numbers.startAfresh();
            }
        });
        Ticker.every(getProcessingTimeService(), FLUSH_MILLIS, driver::flush);
    }

    @Override
    public void processElement(StreamRecord<Frame> element) {
        take(element.getValue());
    }

    @Override
    public void processWatermark(Watermark watermark) {
        Frame frame = new Frame();
        frame.setSignal(Frame.WATERMARK, 0, Millis.fromFlink(watermark.getTimestamp()));
        take(frame);
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        barriers.put(context.getCheckpointId(), taken);
        driver.flush();
        session.sink().sync();
        state.update(List.of(Stored.bytes(out -> {
            out.writeBoolean(checkpointed);
            Stored.writeText(out, session.schema().toString());
            out.writeLong(session.origin());
            out.writeLong(session.epoch());
            out.writeLong(session.sequence());
            Stored.writeFrames(out, pending);
        })));
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) throws Exception {
        super.notifyCheckpointComplete(checkpoint);
        Map.Entry<Long, Long> barrier = barriers.floorEntry(checkpoint);
        if (barrier != null && checkpointed) {
            writeUpTo(barrier.getValue());
        }
        barriers.headMap(checkpoint, true).clear();
    }

    @Override
    public void finish() {
        ended = true;
    }

    @Override
    public void close() throws Exception {
        try {
            if (ended && pending.isEmpty() && !running().parts.control().hasFailed()) {
                driver.finish();
                session.sink().sync();
            }
        } finally {
            super.close();
        }
    }

    private void restore(DataInput in) throws IOException {
        Refusals.refuseIf(
                !in.readBoolean() || !checkpointed,
                "'%s' can go on only if checkpointing is on, now and when the savepoint was taken. Turn it on, or give the output a new name."
                        .formatted(running().name));
        String columns = Stored.readText(in);
        Stored.checkLayout(
                running().name,
                columns,
                session.schema().toString(),
                columns.equals(session.schema().toString()));
        session.restoreOrigin(in.readLong());
        session.resume(new ResultNumber(in.readLong(), in.readLong()));
        Stored.readFrames(in).forEach(this::take);
    }

    private void take(Frame frame) {
        if (checkpointed) {
            pending.add(budget.keep(frame, "a checkpoint"));
            taken++;
        } else {
            write(frame);
        }
    }

    private void writeUpTo(long count) {
        while (taken - pending.size() < count) {
            write(budget.free(pending.remove()));
        }
        driver.flush();
    }

    private void write(Frame frame) {
        if (frame.type() == Frame.ROW) {
            driver.deliver(frame);
        } else {
            driver.advance(frame.watermark());
        }
    }
}
