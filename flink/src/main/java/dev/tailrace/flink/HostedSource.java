package dev.tailrace.flink;

import java.util.List;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.jspecify.annotations.Nullable;

/** A Tailrace source as one of Flink's, with one reader. That makes its own split, so the enumerator has nothing to do. */
record HostedSource(Recipe recipe, int id, boolean bounded)
        implements Source<Frame, HostedSource.Place, HostedSource.Place> {
    /** How far the source has got. */
    static final class Place implements SourceSplit {
        final byte[] bytes;

        Place(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public String splitId() {
            return "all";
        }
    }

    @Override
    public Boundedness getBoundedness() {
        return bounded ? Boundedness.BOUNDED : Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public SourceReader<Frame, Place> createReader(SourceReaderContext context) {
        return new HostedReader(recipe, id, context);
    }

    @Override
    public SplitEnumerator<Place, Place> createEnumerator(SplitEnumeratorContext<Place> context) {
        return new NoSplits();
    }

    @Override
    public SplitEnumerator<Place, Place> restoreEnumerator(SplitEnumeratorContext<Place> context, Place nothing) {
        return new NoSplits();
    }

    @Override
    public SimpleVersionedSerializer<Place> getSplitSerializer() {
        return new Places();
    }

    @Override
    public SimpleVersionedSerializer<Place> getEnumeratorCheckpointSerializer() {
        return new Places();
    }

    private static final class Places implements SimpleVersionedSerializer<Place> {
        @Override
        public int getVersion() {
            return 1;
        }

        @Override
        public byte[] serialize(Place place) {
            return place.bytes;
        }

        @Override
        public Place deserialize(int version, byte[] bytes) {
            return new Place(bytes);
        }
    }

    private static final class NoSplits implements SplitEnumerator<Place, Place> {
        @Override
        public void start() {}

        @Override
        public void handleSplitRequest(int subtask, @Nullable String host) {}

        @Override
        public void addSplitsBack(List<Place> splits, int subtask) {}

        @Override
        public void addReader(int subtask) {}

        @Override
        public Place snapshotState(long checkpoint) {
            return new Place(new byte[0]);
        }

        @Override
        public void close() {}
    }
}
