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

/** The feed as a Flink source: one reused row object, never idle, a watermark only when it closes a window. */
final class FlinkSource implements Source<Trade, SourceSplit, Void> {
    private static final long serialVersionUID = 1;

    private static final int BATCH = 256;

    @Override
    public SourceReader<Trade, SourceSplit> createReader(SourceReaderContext context) {
        return new Reader();
    }

    private static final class Reader implements SourceReader<Trade, SourceSplit> {
        private final Feed feed = PeerTrial.current().feed;
        private final Workload workload = PeerTrial.current().workload;
        private final Trade trade = new Trade();
        private long row;
        private long nextBoundary;

        @Override
        public InputStatus pollNext(ReaderOutput<Trade> output) {
            if (workload.paced()) {
                if (feed.due(row)) {
                    output.collect(feed.fill(row++, trade));
                }
            } else {
                for (long end = Math.min(row + BATCH, feed.rows); row < end; row++) {
                    long time = feed.fill(row, trade).time;
                    output.collect(trade, time);
                    long watermark = time - Workload.WATERMARK_DELAY_MS;
                    if (watermark >= nextBoundary) {
                        output.emitWatermark(new Watermark(watermark));
                        nextBoundary = workload.boundaryAfter(watermark);
                    }
                }
            }
            return row < feed.rows ? InputStatus.MORE_AVAILABLE : InputStatus.END_OF_INPUT;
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

    // There are no splits and no checkpoints; the rest is what the interface demands.

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.BOUNDED;
    }

    @Override
    public SplitEnumerator<SourceSplit, Void> createEnumerator(SplitEnumeratorContext<SourceSplit> context) {
        return new SplitEnumerator<>() {
            @Override
            public Void snapshotState(long checkpointId) {
                throw new UnsupportedOperationException("There are no checkpoints.");
            }

            @Override
            public void start() {}

            @Override
            public void handleSplitRequest(int subtask, String host) {}

            @Override
            public void addSplitsBack(List<SourceSplit> splits, int subtask) {}

            @Override
            public void addReader(int subtask) {}

            @Override
            public void close() {}
        };
    }

    @Override
    public SplitEnumerator<SourceSplit, Void> restoreEnumerator(
            SplitEnumeratorContext<SourceSplit> context, Void checkpoint) {
        return createEnumerator(context);
    }

    @Override
    public SimpleVersionedSerializer<SourceSplit> getSplitSerializer() {
        return new NoSerializer<>();
    }

    @Override
    public SimpleVersionedSerializer<Void> getEnumeratorCheckpointSerializer() {
        return new NoSerializer<>();
    }

    private static final class NoSerializer<T> implements SimpleVersionedSerializer<T> {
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
            throw new UnsupportedOperationException("Nothing is restored.");
        }
    }
}
