package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import java.nio.ByteBuffer;

/** A message is the value of the only column. */
final class TextFormat implements Format {
    @Override
    public Decoder decoder(Schema schema) {
        StringField field = onlyColumn(schema);
        RowBuilder row = schema.newRow();
        MessageText text = new MessageText();
        CharWindow window = new CharWindow();
        return (message, offset, length, rows) -> {
            int count = text.decode(message, offset, length);
            rows.emit(row.clear().set(field, window.on(text.chars(), 0, count)));
        };
    }

    @Override
    public Encoder encoder(Schema schema) {
        StringField field = onlyColumn(schema);
        return row -> {
            String text = row.isNull(field) ? "" : row.getString(field);
            if (text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0) {
                throw new IllegalArgumentException(
                        "Column '%s' holds %s, which is more than one line. Write it as JSON or CSV."
                                .formatted(field.name(), Messages.quote(text)));
            }
            return ByteBuffer.wrap(text.getBytes(UTF_8));
        };
    }

    private static StringField onlyColumn(Schema schema) {
        if (schema.fields().size() == 1 && schema.fields().get(0) instanceof StringField field) {
            return field;
        }
        throw new IllegalArgumentException(
                "Plain text is one string column, but the schema is %s. Use one such column, or JSON or CSV."
                        .formatted(schema));
    }
}
