package dev.tailrace.operators.internal.ordered;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;

/** Copies every column of one schema to the column of the same name in a wider one. */
public final class ColumnCopy {
    private final Cell[] from;
    private final Cell[] to;

    public ColumnCopy(Schema source, Schema target) {
        from = Rows.layout(source).cells().toArray(Cell[]::new);
        to = source.names().stream().map(name -> Rows.cell(target, name)).toArray(Cell[]::new);
    }

    /** Starts a schema with the columns of another. */
    public static Schema.Builder extend(Schema schema) {
        Schema.Builder builder = Schema.builder();
        schema.fields().forEach(field -> builder.column(field.name(), field.type()));
        return builder;
    }

    /** The caller drops the target's tail first. */
    public void copy(Row source, Row target) {
        for (int i = 0; i < from.length; i++) {
            from[i].copy(source, to[i], target);
        }
    }
}
