package dev.tailrace.kafka;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.ChangeKind;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.TimestampField;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Turns one row into a record. */
final class RecordWriter {
    private final String topic;
    private final Format.Encoder values;
    private final Format.@Nullable Encoder keys;
    private final @Nullable TimestampField timestamp;

    RecordWriter(RecordLayout layout, SinkContext context) {
        topic = layout.topic();
        values = layout.values().encoder(context.schema());
        keys = layout.keys() == null ? null : keyEncoder(layout.keys(), context);
        timestamp = layout.timestamp() == null ? null : context.schema().timestampField(layout.timestamp());
    }

    ProducerRecord<byte[], byte[]> record(Row row) {
        Long millis = timestamp == null || row.isNull(timestamp)
                ? null
                : Long.valueOf(Math.floorDiv(row.get(timestamp), 1_000_000));
        byte[] key = keys == null ? null : copy(keys.encode(row));
        byte[] value = row.kind() == ChangeKind.DELETE ? null : copy(values.encode(row));
        return new ProducerRecord<>(topic, null, millis, key, value);
    }

    private static Format.Encoder keyEncoder(Keys keys, SinkContext context) {
        List<String> columns = keys.columns().isEmpty() ? context.key() : keys.columns();
        if (columns.isEmpty()) {
            throw new IllegalArgumentException(
                    "Output '%s' has no key of its own. Name the columns in key(...).".formatted(context.output()));
        }
        if (context.updating() && !Set.copyOf(columns).equals(Set.copyOf(context.key()))) {
            throw new IllegalArgumentException(
                    "Output '%s' is updated by %s, so records with the key %s would replace the wrong rows. Use the stream's key."
                            .formatted(context.output(), context.key(), columns));
        }
        Projection part = new Projection(context.schema(), columns);
        Format.Encoder encoder = keys.format().encoder(part.schema);
        RowBuilder key = part.schema.newRow();
        return row -> encoder.encode(part.narrow(row, key.clear()));
    }

    private static byte[] copy(ByteBuffer message) {
        byte[] bytes = new byte[message.remaining()];
        message.get(bytes);
        return bytes;
    }
}
