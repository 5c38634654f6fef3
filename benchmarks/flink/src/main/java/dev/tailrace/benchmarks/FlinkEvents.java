package dev.tailrace.benchmarks;

import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.core.io.InputStatus;

/** The generator as a Flink source: one reused event, never idle, and a watermark for each second of event time. */
final class FlinkEvents extends FlinkGenerator<NexmarkEvent> {
    private static final long serialVersionUID = 1;
    private static final long DELAY_MS = 4_000;
    private static final long WATERMARK_EVERY_MS = 1_000;

    @Override
    public SourceReader<NexmarkEvent, SourceSplit> createReader(SourceReaderContext context) {
        return new Events();
    }

    private static final class Events extends Reader<NexmarkEvent> {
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
    }
}
