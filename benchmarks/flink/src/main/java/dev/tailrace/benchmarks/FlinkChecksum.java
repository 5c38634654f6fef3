package dev.tailrace.benchmarks;

import java.util.Set;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.SinkV2Provider;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryStringData;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.TimestampType;
import org.apache.flink.types.RowKind;

/** A table sink that adds Flink's internal rows to the trial's checksum, with no conversion on the way. */
public final class FlinkChecksum implements DynamicTableSinkFactory {
    static final String NAME = "checksum";

    @Override
    public String factoryIdentifier() {
        return NAME;
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
        return Set.of();
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
        return Set.of();
    }

    @Override
    public DynamicTableSink createDynamicTableSink(DynamicTableFactory.Context context) {
        return new TableSink((RowType) context.getPhysicalRowDataType().getLogicalType());
    }

    private record TableSink(RowType type) implements DynamicTableSink, Sink<RowData> {
        @Override
        public ChangelogMode getChangelogMode(ChangelogMode requested) {
            return ChangelogMode.all();
        }

        @Override
        public SinkRuntimeProvider getSinkRuntimeProvider(DynamicTableSink.Context context) {
            return SinkV2Provider.of(this);
        }

        @Override
        public DynamicTableSink copy() {
            return this;
        }

        @Override
        public String asSummaryString() {
            return NAME;
        }

        @Override
        public SinkWriter<RowData> createWriter(WriterInitContext context) {
            return new Writer(type);
        }
    }

    private static final class Writer implements SinkWriter<RowData> {
        private final NexmarkChecksum checksum = NexmarkOnFlink.trial().checksum;
        private final LogicalType[] types;

        Writer(RowType type) {
            types = type.getChildren().toArray(LogicalType[]::new);
        }

        @Override
        public void write(RowData row, SinkWriter.Context context) {
            long hash = 0;
            for (int i = 0; i < types.length; i++) {
                hash = NexmarkChecksum.fold(hash, valueOf(row, i));
            }
            checksum.add(hash, row.getRowKind() == RowKind.UPDATE_BEFORE || row.getRowKind() == RowKind.DELETE);
        }

        private long valueOf(RowData row, int column) {
            LogicalType type = types[column];
            if (type instanceof BigIntType) {
                return row.getLong(column);
            } else if (type instanceof TimestampType time) {
                return row.getTimestamp(column, time.getPrecision()).getMillisecond();
            } else if (type instanceof DecimalType decimal) {
                return row.getDecimal(column, decimal.getPrecision(), decimal.getScale())
                        .toUnscaledLong();
            }
            // As NexmarkChecksum.hashOf, on the bytes, which are ASCII.
            BinaryStringData text = (BinaryStringData) row.getString(column);
            text.ensureMaterialized();
            long hash = text.getSizeInBytes();
            for (int i = 0, end = Math.min(text.getSizeInBytes(), NexmarkChecksum.TEXT_PREFIX); i < end; i++) {
                hash = 31 * hash + text.byteAt(i);
            }
            return hash;
        }

        @Override
        public void flush(boolean endOfInput) {
            if (endOfInput) {
                NexmarkOnFlink.lastResultArrived();
            }
        }

        @Override
        public void close() {}
    }
}
