package dev.tailrace.benchmarks;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.jspecify.annotations.Nullable;

/** The generator as a Flink source: one reused event, never idle, and a watermark for each second of event time. */
final class FlinkEvents implements Source<NexmarkEvent, SourceSplit, Void> {
    private static final long serialVersionUID = 1;
    private static final int BATCH = 256;
    private static final long DELAY_MS = 4_000;
    private static final long WATERMARK_EVERY_MS = 1_000;

    @Override
    public SourceReader<NexmarkEvent, SourceSplit> createReader(SourceReaderContext context) {
        return new Reader();
    }

    private static final class Reader implements SourceReader<NexmarkEvent, SourceSplit> {
        private final NexmarkTrial trial = NexmarkOnFlink.trial();
        private final NexmarkEvent event = new NexmarkEvent();
        private long nextWatermarkAt;

        @Override
        public InputStatus pollNext(ReaderOutput<NexmarkEvent> output) {
            for (int i = 0; i < BATCH; i++) {
                if (!trial.next(event)) {
                    return InputStatus.END_OF_INPUT;
                }
                output.collect(event);
                if (event.time >= nextWatermarkAt) {
                    output.emitWatermark(new Watermark(event.time - DELAY_MS));
                    nextWatermarkAt = event.time + WATERMARK_EVERY_MS;
                }
            }
            return InputStatus.MORE_AVAILABLE;
        }

        @Override
        public CompletableFuture<Void> isAvailable() {
            return CompletableFuture.completedFuture(null);
        }

        @Override
        public List<SourceSplit> snapshotState(long checkpointId) {
            return List.of();
        }

        @Override
        public void start() {}

        @Override
        public void addSplits(List<SourceSplit> splits) {}

        @Override
        public void notifyNoMoreSplits() {}

        @Override
        public void close() {}
    }

    // There are no splits and no checkpoints, so the rest has nothing to do.

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.BOUNDED;
    }

    @Override
    public SplitEnumerator<SourceSplit, Void> createEnumerator(SplitEnumeratorContext<SourceSplit> context) {
        return new NoSplits();
    }

    @Override
    public SplitEnumerator<SourceSplit, Void> restoreEnumerator(
            SplitEnumeratorContext<SourceSplit> context, Void checkpoint) {
        return new NoSplits();
    }

    @Override
    public SimpleVersionedSerializer<SourceSplit> getSplitSerializer() {
        return new NothingStored<>();
    }

    @Override
    public SimpleVersionedSerializer<Void> getEnumeratorCheckpointSerializer() {
        return new NothingStored<>();
    }

    private static final class NoSplits implements SplitEnumerator<SourceSplit, Void> {
        @Override
        public Void snapshotState(long checkpointId) {
            throw new UnsupportedOperationException("The benchmark takes no checkpoints.");
        }

        @Override
        public void start() {}

        @Override
        public void handleSplitRequest(int subtask, @Nullable String host) {}

        @Override
        public void addSplitsBack(List<SourceSplit> splits, int subtask) {}

        @Override
        public void addReader(int subtask) {}

        @Override
        public void close() {}
    }

    private static final class NothingStored<T> implements SimpleVersionedSerializer<T> {
        @Override
        public int getVersion() {
            return 0;
        }

        @Override
        public byte[] serialize(T value) {
            return new byte[0];
        }

        @Override
        public T deserialize(int version, byte[] bytes) {
            throw new UnsupportedOperationException("The benchmark restores nothing.");
        }
    }
}
