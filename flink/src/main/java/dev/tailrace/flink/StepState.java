package dev.tailrace.flink;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Hashes;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.core.memory.DataInputViewStreamWrapper;
import org.apache.flink.runtime.state.KeyGroupStatePartitionStreamProvider;
import org.apache.flink.runtime.state.KeyedStateCheckpointOutputStream;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.jspecify.annotations.Nullable;

/**
 * Moves the state of a piece into Flink's checkpoints and back. Writing stops the subtask, and writes every entry.
 *
 * <p>A keyed piece stores each key group apart, so that Flink can deal them out anew. Flink keeps no watermarks, so each group
 * has its own. A table that was broadcast is stored whole by every subtask.
 */
final class StepState {
    private final RunningPiece running;
    private final Driver driver;
    private final Intake intake;
    private final OperatorSpec spec;
    private final Map<String, Table> tables;
    private final WordBuffer entry = Words.newBuffer();

    /** What the rows that wait are rows of. */
    private final String inputs;

    private @Nullable ListState<byte[]> waiting;
    private @Nullable BroadcastState<Integer, byte[]> broadcast;

    /** The greatest of the groups': a lower one would open windows again that some have fired. */
    private long watermark = Times.START;

    StepState(RunningPiece running, Driver driver, Intake intake) {
        Node head = running.piece.head();
        this.running = running;
        this.driver = driver;
        this.intake = intake;
        spec = running.parts.plan().spec(head);
        tables = running.parts.line().states(head).get(0).tables;
        inputs = head.inputs().stream()
                .map(port -> port.shape().schema())
                .toList()
                .toString();
    }

    long restoredWatermark() {
        return watermark;
    }

    void restore(StateInitializationContext context) throws Exception {
        if (running.piece.kind() == Cut.Kind.KEYED) {
            for (KeyGroupStatePartitionStreamProvider group : context.getRawKeyedStateInputs()) {
                readGroup(Stored.open(new DataInputViewStreamWrapper(new BufferedInputStream(group.getStream()))));
            }
            return;
        }
        waiting = Stored.list(context, "waiting");
        broadcast = context.getOperatorStateStore()
                .getBroadcastState(new MapStateDescriptor<>("tables", Integer.class, byte[].class));
        for (Map.Entry<Integer, byte[]> group : broadcast.immutableEntries()) {
            readEntries(Stored.open(group.getValue()));
        }
        for (byte[] saved : waiting.get()) {
            readWaiting(Stored.open(saved)).forEach(intake::restore);
        }
    }

    void save(StateSnapshotContext context) throws Exception {
        Map<String, int[][]> handles = new LinkedHashMap<>();
        tables.forEach((name, table) -> handles.put(name, table.byKeyGroup()));
        if (waiting != null && broadcast != null) {
            waiting.update(List.of(Stored.bytes(out -> writeWaiting(out, intake.waiting()))));
            for (int i = 0; i < Hashes.KEY_GROUPS && !tables.isEmpty(); i++) {
                int group = i;
                broadcast.put(group, Stored.bytes(out -> writeEntries(out, handles, group)));
            }
            return;
        }
        Map<Integer, List<Frame>> frames = intake.waiting().stream().collect(Collectors.groupingBy(Frame::group));
        KeyedStateCheckpointOutputStream stream = context.getRawKeyedOperatorStateOutput();
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(stream, 1 << 16));
        for (int group : stream.getKeyGroupList()) {
            stream.startNewKeyGroup(group);
            Stored.begin(out);
            out.writeLong(Math.max(watermark, driver.watermark()));
            out.writeLong(running.parts.log().clock());
            writeEntries(out, handles, group);
            writeWaiting(out, frames.getOrDefault(group, List.of()));
            out.flush();
        }
    }

    private void readGroup(DataInput in) throws IOException {
        watermark = Math.max(watermark, in.readLong());
        long clock = in.readLong();
        if (clock > running.parts.log().clock()) {
            running.parts.log().resumeClock(clock);
            running.parts.line().first().setClock(clock);
        }
        readEntries(in);
        readWaiting(in).forEach(intake::restore);
    }

    private void writeEntries(DataOutput out, Map<String, int[][]> handles, int group) throws IOException {
        Stored.writeText(out, spec.stateLayout());
        out.writeInt(tables.size());
        for (Map.Entry<String, Table> table : tables.entrySet()) {
            int[] own = requireNonNull(handles.get(table.getKey()))[group];
            Stored.writeText(out, table.getKey());
            out.writeInt(own.length);
            for (int handle : own) {
                table.getValue().show(handle, entry);
                Stored.writeWords(out, entry);
            }
        }
    }

    private void readEntries(DataInput in) throws IOException {
        String layout = Stored.readText(in);
        Stored.checkLayout(running.name, layout, spec.stateLayout(), spec.restores(layout));
        for (int left = in.readInt(); left > 0; left--) {
            Table table = requireNonNull(tables.get(Stored.readText(in)));
            for (int entries = in.readInt(); entries > 0; entries--) {
                table.adopt(Stored.readWords(in), 0);
            }
        }
    }

    private void writeWaiting(DataOutput out, List<Frame> frames) throws IOException {
        Stored.writeText(out, frames.isEmpty() ? "" : inputs);
        Stored.writeFrames(out, frames);
    }

    private List<Frame> readWaiting(DataInput in) throws IOException {
        String saved = Stored.readText(in);
        Stored.checkLayout(running.name, saved, inputs, saved.isEmpty() || saved.equals(inputs));
        return Stored.readFrames(in);
    }
}
