package dev.tailrace.operators;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.aggregate.Aggregation;
import dev.tailrace.operators.internal.aggregate.KeptTexts;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Projections;
import dev.tailrace.operators.internal.expr.Registers;
import java.util.List;

/** Runs expressions and aggregates over rows of plain Java values. */
final class Computed {
    private Computed() {}

    static Row row(Schema schema, Object... values) {
        RowBuilder row = schema.newRow();
        schema.fields().forEach(field -> row.setObject(field, values[field.index()]));
        return row.copy();
    }

    static Object value(Expression expression, Row row) {
        Bound bound = expression.bind(row.schema());
        Schema schema = Schema.builder().column("x", bound.type()).build();
        Row output = Rows.blank(schema);
        Projections.of(List.of(bound), schema).write(row, new Registers(() -> 0), output);
        return output.getObject("x");
    }

    static Row aggregate(List<Row> rows, Aggregate... aggregates) {
        Aggregation all = Aggregate.bind(
                List.of(aggregates), rows.get(0).schema(), Schema.builder().build(), false);
        long[] state = new long[all.stateWords()];
        Registers registers = new Registers(() -> 0);
        KeptTexts kept = null;
        all.accumulator().open(state, 0);
        rows.forEach(row -> all.accumulator().add(state, 0, row, registers, kept));
        Row output = Rows.blank(all.output());
        all.accumulator().write(state, 0, registers, kept, output);
        return output;
    }
}
