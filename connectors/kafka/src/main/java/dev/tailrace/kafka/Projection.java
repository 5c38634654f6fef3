package dev.tailrace.kafka;

import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.util.List;

/** Some columns of a schema, as a schema of their own. */
final class Projection {
    final Schema schema;
    private final Field[] inWhole;

    Projection(Schema whole, List<String> columns) {
        inWhole = columns.stream().map(whole::field).toArray(Field[]::new);
        Schema.Builder part = Schema.builder();
        for (Field field : inWhole) {
            part.column(field.name(), field.type());
        }
        schema = part.build();
    }

    RowBuilder narrow(Row whole, RowBuilder part) {
        for (int i = 0; i < inWhole.length; i++) {
            part.set(schema.fields().get(i), whole, inWhole[i]);
        }
        return part;
    }

    RowBuilder widen(Row part, RowBuilder whole) {
        for (int i = 0; i < inWhole.length; i++) {
            whole.set(inWhole[i], part, schema.fields().get(i));
        }
        return whole;
    }
}
