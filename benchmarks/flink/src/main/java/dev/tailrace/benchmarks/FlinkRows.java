package dev.tailrace.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.benchmarks.NexmarkEvent.Kind;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.apache.flink.util.Collector;

/** Turns the events of one kind into Flink's internal rows, with one reused row and texts that are already encoded. */
final class FlinkRows extends RichFlatMapFunction<NexmarkEvent, RowData> {
    private static final long serialVersionUID = 1;

    private final Kind kind;
    private final int width;
    private transient StringData[] texts = {};
    private transient GenericRowData row = new GenericRowData(0);

    private FlinkRows(Kind kind, int width) {
        this.kind = kind;
        this.width = width;
    }

    /** The table as {@code nexmark/tables.sql} declares it. The generator is chained to it, so an event is never serialised. */
    static Table table(Kind kind, DataStream<NexmarkEvent> events, StreamTableEnvironment tables) {
        RowType type = (RowType) LogicalTypeParser.parse(
                "ROW<%s NOT NULL> NOT NULL".formatted(columns(kind).replace(",", " NOT NULL,")),
                FlinkRows.class.getClassLoader());
        return tables.fromDataStream(
                events.flatMap(new FlinkRows(kind, type.getFieldCount()), InternalTypeInfo.of(type)),
                Schema.newBuilder().watermark("ts", "SOURCE_WATERMARK()").build());
    }

    private static String columns(Kind kind) {
        return switch (kind) {
            case PERSON ->
                "id BIGINT, name STRING, email STRING, card STRING, city STRING, state STRING, ts TIMESTAMP(3), extra STRING";
            case AUCTION ->
                "id BIGINT, item STRING, description STRING, initial_bid BIGINT, reserve BIGINT, ts TIMESTAMP(3), "
                        + "expires TIMESTAMP(3), seller BIGINT, category BIGINT, extra STRING";
            case BID -> "auction BIGINT, bidder BIGINT, price BIGINT, ts TIMESTAMP(3), extra STRING";
        };
    }

    @Override
    public void open(OpenContext context) {
        row = new GenericRowData(width);
        texts = NexmarkOnFlink.trial().generator.texts.all().stream()
                .map(text -> StringData.fromBytes(text.getBytes(UTF_8)))
                .toArray(StringData[]::new);
    }

    @Override
    public void flatMap(NexmarkEvent event, Collector<RowData> out) {
        if (event.kind != kind) {
            return;
        }
        TimestampData ts = TimestampData.fromEpochMillis(event.time);
        switch (kind) {
            case PERSON -> {
                row.setField(0, event.person);
                row.setField(1, texts[event.name]);
                row.setField(2, texts[event.email]);
                row.setField(3, texts[event.card]);
                row.setField(4, texts[event.city]);
                row.setField(5, texts[event.state]);
                row.setField(6, ts);
                row.setField(7, texts[event.extra]);
            }
            case AUCTION -> {
                row.setField(0, event.auction);
                row.setField(1, texts[event.name]);
                row.setField(2, texts[event.description]);
                row.setField(3, event.price);
                row.setField(4, event.reserve);
                row.setField(5, ts);
                row.setField(6, TimestampData.fromEpochMillis(event.expires));
                row.setField(7, event.person);
                row.setField(8, event.category);
                row.setField(9, texts[event.extra]);
            }
            case BID -> {
                row.setField(0, event.auction);
                row.setField(1, event.person);
                row.setField(2, event.price);
                row.setField(3, ts);
                row.setField(4, texts[event.extra]);
            }
        }
        out.collect(row);
    }
}
