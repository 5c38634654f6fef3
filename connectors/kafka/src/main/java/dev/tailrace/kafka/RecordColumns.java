package dev.tailrace.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.row.BytesField;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Int32Field;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import java.nio.ByteBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** The columns that are filled from a record itself, and not from its value. */
final class RecordColumns {
    enum Part {
        TIMESTAMP,
        TOPIC,
        PARTITION,
        OFFSET,
        KEY
    }

    private static final long NANOS_PER_MILLI = 1_000_000;

    private final @Nullable TimestampField timestamp;
    private final @Nullable StringField topic;
    private final @Nullable Int32Field partition;
    private final @Nullable Int64Field offset;
    private final @Nullable Field key;
    private final CharsetDecoder strict = UTF_8.newDecoder();
    private final Field[] fields;
    private final RowBuilder values;

    RecordColumns(Schema schema, Map<Part, String> names) {
        timestamp = find(names.get(Part.TIMESTAMP), schema::timestampField);
        topic = find(names.get(Part.TOPIC), schema::stringField);
        partition = find(names.get(Part.PARTITION), schema::int32Field);
        offset = find(names.get(Part.OFFSET), schema::int64Field);
        key = find(names.get(Part.KEY), schema::field);
        if (timestamp != null && timestamp.type().precision() < 3) {
            throw new IllegalArgumentException(
                    "Column '%s' cannot hold a record's milliseconds. Give it a precision of 3 or more."
                            .formatted(timestamp.name()));
        }
        if (key != null && !(key instanceof StringField || key instanceof BytesField)) {
            throw new IllegalArgumentException(
                    "Column '%s' cannot hold a record's key. Make it a string or bytes.".formatted(key.name()));
        }
        fields = names.values().stream().map(schema::field).toArray(Field[]::new);
        values = schema.newRow();
    }

    boolean hasKey() {
        return key != null;
    }

    /** Takes the values for the rows of this record. */
    void load(ConsumerRecord<byte[], byte[]> record) throws MalformedException {
        values.clear();
        if (timestamp != null) {
            if (record.timestamp() > Long.MAX_VALUE / NANOS_PER_MILLI) {
                throw new MalformedException(
                        "The record's timestamp, %d ms, is past the year 2262. Stamp records in milliseconds."
                                .formatted(record.timestamp()));
            } else if (record.timestamp() < 0) {
                setAbsent(timestamp, "timestamp");
            } else {
                values.set(timestamp, record.timestamp() * NANOS_PER_MILLI);
            }
        }
        if (topic != null) {
            values.set(topic, record.topic());
        }
        if (partition != null) {
            values.set(partition, record.partition());
        }
        if (offset != null) {
            values.set(offset, record.offset());
        }
        if (key != null) {
            loadKey(key, record.key());
        }
    }

    RowBuilder fill(RowBuilder row) {
        for (Field field : fields) {
            row.set(field, values, field);
        }
        return row;
    }

    private void loadKey(Field field, byte @Nullable [] bytes) throws MalformedException {
        if (bytes == null) {
            setAbsent(field, "key");
        } else if (field instanceof BytesField raw) {
            values.set(raw, bytes);
        } else {
            values.set((StringField) field, RawFormat.text(strict, ByteBuffer.wrap(bytes), field));
        }
    }

    private void setAbsent(Field field, String part) throws MalformedException {
        if (!field.type().isNullable()) {
            throw new MalformedException(
                    "The record has no %s for column '%s'. Make the column nullable.".formatted(part, field.name()));
        }
        values.setNull(field);
    }

    private static <F extends Field> @Nullable F find(@Nullable String name, Function<String, F> lookUp) {
        return name == null ? null : lookUp.apply(name);
    }
}
