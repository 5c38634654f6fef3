package dev.tailrace.flink;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.control.Abort;
import dev.tailrace.core.internal.input.Input;
import dev.tailrace.core.internal.input.Lane;
import dev.tailrace.core.internal.input.Sequencer;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.stage.StreamTime;
import java.io.DataInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.core.io.InputStatus;
import org.jspecify.annotations.Nullable;

/** Runs an input that has a Tailrace source. Its position and the watermarks of its splits go into Flink's checkpoints. */
final class HostedReader implements SourceReader<Frame, HostedSource.Place> {
    private static final long PAUSE_MILLIS = 1;

    private final RunningPiece running;
    private final Input input;
    private final Executor afterAPause =
            CompletableFuture.delayedExecutor(PAUSE_MILLIS, TimeUnit.MILLISECONDS, Runnable::run);
    private @Nullable ReaderOutput<Frame> output;
    private boolean restored;

    HostedReader(Recipe recipe, int id, SourceReaderContext context) {
        running = new RunningPiece(
                recipe.cut(false), id, 0, frame -> requireNonNull(output).collect(frame), context.metricGroup());
        input = running.parts.log().inputs().get(0);
    }

    /** The source opens at the first poll, since it may end or give a watermark as it does. */
    @Override
    public void start() {}

    @Override
    public InputStatus pollNext(ReaderOutput<Frame> to) {
        boolean first = output == null;
        output = to;
        Sequencer sequencer = running.hosted.sequencer();
        try {
            if (first) {
                open();
            }
            int work = sequencer.doWork();
            running.parts.control().abortIfFailed();
            return sequencer.isDone()
                    ? InputStatus.END_OF_INPUT
                    : work > 0 ? InputStatus.MORE_AVAILABLE : InputStatus.NOTHING_AVAILABLE;
        } catch (Abort e) {
            throw running.failure();
        }
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
        return CompletableFuture.runAsync(() -> {}, afterAPause);
    }

    @Override
    public List<HostedSource.Place> snapshotState(long checkpoint) {
        input.save();
        try {
            return List.of(new HostedSource.Place(Stored.bytes(out -> {
                Stored.writeWords(out, input.saved, 0, input.saved.length);
                Stored.writeWords(out, input.savedPosition);
                out.writeInt(input.savedLanes().size());
                for (Lane lane : input.savedLanes()) {
                    Stored.writeText(out, lane.name);
                    Stored.writeWords(out, lane.saved);
                }
            })));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Flink gives back the split of a checkpoint here. */
    @Override
    public void addSplits(List<HostedSource.Place> places) {
        try {
            DataInput in = Stored.open(places.get(0).bytes);
            long[] numbers = Stored.readWords(in);
            long[] position = Stored.readWords(in);
            for (int lanes = in.readInt(); lanes > 0; lanes--) {
                running.parts.log().lane(input, Stored.readText(in)).restore(Stored.readWords(in));
            }
            input.restore(numbers, position);
            restored = true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void notifyNoMoreSplits() {}

    @Override
    public void close() {
        running.close();
    }

    private void open() {
        StreamTime time = input.time();
        if (restored && input.port.shape().timed()) {
            // The steps after it have no state, so they learn again how far time had got.
            Receiver stream = running.parts.line().first().entrance(input.port);
            stream.onWatermark(time.watermark());
            stream.onIdle(time.idle());
        }
        running.hosted.open();
    }
}
