package dev.tailrace.benchmarks;

import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.core.io.InputStatus;

/** The feed as a Flink source: one reused object, and a watermark only when it closes a window. */
final class FlinkTrades extends FlinkGenerator<FlinkTrades.Element> {
    /** A {@link Trade} with public fields, for Flink's fast serialiser. */
    public static final class Element {
        public long row;
        public String symbol = "";
        public long time;
        public long price;
        public long qty;
    }

    private static final long serialVersionUID = 1;

    private final long slideMs;

    FlinkTrades(long slideMs) {
        this.slideMs = slideMs;
    }

    @Override
    public SourceReader<Element, SourceSplit> createReader(SourceReaderContext context) {
        return new Trades();
    }

    private final class Trades extends Reader<Element> {
        private final Feed feed = TradesOnFlink.feed();
        private final Trade trade = new Trade();
        private final Element element = new Element();
        private long row;
        private long nextLastMs;

        @Override
        public InputStatus pollNext(ReaderOutput<Element> output) {
            for (long end = Math.min(row + BATCH, feed.rows); row < end; row++) {
                feed.fill(row, trade);
                element.row = row;
                element.symbol = trade.symbol;
                element.time = trade.time;
                element.price = trade.price;
                element.qty = trade.qty;
                output.collect(element, trade.time);
                long watermark = trade.time - Workload.WATERMARK_DELAY_MS;
                if (watermark >= nextLastMs) {
                    output.emitWatermark(new Watermark(watermark));
                    nextLastMs = ((watermark + 1) / slideMs + 1) * slideMs - 1;
                }
            }
            return row < feed.rows ? InputStatus.MORE_AVAILABLE : InputStatus.END_OF_INPUT;
        }
    }
}
