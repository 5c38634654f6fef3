package dev.tailrace.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.row.BytesField;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.util.List;

/** One string or bytes column, with nothing around it. */
final class RawFormat implements Format {
    @Override
    public Decoder decoder(Schema schema) {
        Field field = onlyColumn(schema);
        RowBuilder row = schema.newRow();
        if (field instanceof BytesField bytes) {
            return (message, offset, length, rows) -> rows.emit(row.set(bytes, message, offset, length));
        }
        CharsetDecoder strict = UTF_8.newDecoder();
        return (message, offset, length, rows) ->
                rows.emit(row.set((StringField) field, text(strict, ByteBuffer.wrap(message, offset, length), field)));
    }

    @Override
    public Encoder encoder(Schema schema) {
        Field field = onlyColumn(schema);
        return row -> {
            if (row.isNull(field)) {
                throw new IllegalArgumentException(
                        "Column '%s' is NULL, which Kafka.raw() cannot write. Use another format."
                                .formatted(field.name()));
            }
            return ByteBuffer.wrap(
                    field instanceof BytesField bytes
                            ? row.getBytes(bytes)
                            : row.getString((StringField) field).getBytes(UTF_8));
        };
    }

    static CharSequence text(CharsetDecoder strict, ByteBuffer bytes, Field field) throws MalformedException {
        try {
            return strict.decode(bytes);
        } catch (CharacterCodingException e) {
            throw new MalformedException(
                    "The text for column '%s' is not UTF-8. Make it a bytes column.".formatted(field.name()));
        }
    }

    private static Field onlyColumn(Schema schema) {
        List<Field> fields = schema.fields();
        if (fields.size() != 1 || !(fields.get(0) instanceof StringField || fields.get(0) instanceof BytesField)) {
            throw new IllegalArgumentException(
                    "Kafka.raw() holds one string or bytes column, not %s. Use another format.".formatted(schema));
        }
        return fields.get(0);
    }
}
