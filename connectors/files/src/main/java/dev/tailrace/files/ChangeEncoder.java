package dev.tailrace.files;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import java.nio.ByteBuffer;

/** Encodes each row behind a column that names its kind of change. */
final class ChangeEncoder implements Format.Encoder {
    private final Field[] given;
    private final Field[] written;
    private final StringField kind;
    private final RowBuilder wide;
    private final Format.Encoder encoder;

    ChangeEncoder(Schema schema, String column, Encoding.Syntax syntax) {
        Schema widened = widen(schema, column);
        given = schema.fields().toArray(Field[]::new);
        written = schema.names().stream().map(widened::field).toArray(Field[]::new);
        kind = widened.stringField(column);
        wide = widened.newRow();
        encoder = syntax.encoder(widened);
    }

    static Schema widen(Schema schema, String column) {
        if (schema.has(column)) {
            throw new IllegalArgumentException(
                    "The stream already has a column '%s'. Give the change column another name.".formatted(column));
        }
        Schema.Builder columns = Schema.builder().string(column);
        schema.fields().forEach(field -> columns.column(field.name(), field.type()));
        return columns.build();
    }

    @Override
    public ByteBuffer encode(Row row) {
        wide.clear().set(kind, row.kind().name());
        for (int i = 0; i < given.length; i++) {
            wide.set(written[i], row, given[i]);
        }
        return encoder.encode(wide);
    }
}
