package dev.tailrace.kafka;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.io.Split;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Turns one record into rows, a delete or a bad record. */
final class RecordReader {
    private final Format format;
    private final RecordColumns columns;
    private final Format.Decoder values;
    private final @Nullable Widening widening;
    private final Format.@Nullable Decoder keys;
    private final @Nullable Widening keyWidening;
    private final RowBuilder deleted;

    RecordReader(Schema schema, Format format, @Nullable Keys key, Map<RecordColumns.Part, String> filled) {
        this.format = format;
        columns = new RecordColumns(schema, filled);
        Projection value = new Projection(
                schema,
                schema.names().stream()
                        .filter(name -> !filled.containsValue(name))
                        .toList());
        values = format.decoder(value.schema);
        widening = filled.isEmpty() ? null : new Widening(schema, value, columns, false);
        deleted = schema.newRow();
        if (key == null) {
            keys = null;
            keyWidening = null;
        } else {
            Projection part = new Projection(schema, key.columns());
            keys = key.format().decoder(part.schema);
            keyWidening = new Widening(schema, part, columns, true);
        }
    }

    void read(ConsumerRecord<byte[], byte[]> record, Split split, SourceContext context) {
        byte[] value = record.value();
        try {
            columns.load(record);
            if (value == null) {
                delete(record.key(), split);
            } else {
                values.decode(value, 0, value.length, widening == null ? split : widening.into(split));
            }
        } catch (MalformedException e) {
            context.reject(
                    "topic %s, partition %d, offset %d".formatted(record.topic(), record.partition(), record.offset()),
                    requireNonNull(e.getMessage()),
                    value != null
                            ? format.withoutSecrets(value)
                            : Objects.requireNonNullElse(record.key(), new byte[0]));
        }
    }

    private void delete(byte @Nullable [] key, Split split) throws MalformedException {
        if (key == null) {
            throw new MalformedException("The record has neither a key nor a value. Check what wrote it.");
        }
        try {
            if (keys != null) {
                keys.decode(key, 0, key.length, requireNonNull(keyWidening).into(split));
            } else if (columns.hasKey()) {
                split.delete(columns.fill(deleted.clear()));
            } else {
                throw new MalformedException(
                        "The record is a tombstone. To delete its row, give the source key(...) or keyColumn(...), and the input upsertBy(...).");
            }
        } catch (IllegalArgumentException e) {
            throw new MalformedException("The record is a tombstone, which the input cannot take. " + e.getMessage());
        }
    }
}
