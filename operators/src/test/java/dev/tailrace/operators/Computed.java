package dev.tailrace.operators;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.aggregate.Aggregation;
import dev.tailrace.operators.internal.aggregate.KeptTexts;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Projection;
import dev.tailrace.operators.internal.expr.Projections;
import dev.tailrace.operators.internal.expr.Registers;
import java.util.ArrayList;
import java.util.List;

/** Runs expressions and aggregates over rows. What fails a row is thrown as it is. */
final class Computed {
    private Computed() {}

    static DataType type(Expression expression, Schema input) {
        return expression.bind(input).type();
    }

    static DataType type(Aggregate aggregate, Schema input) {
        return schema(input, aggregate).fields().get(0).type();
    }

    static Schema schema(Schema input, Aggregate... aggregates) {
        return Aggregate.bind(List.of(aggregates), input, Schema.builder().build(), false)
                .output();
    }

    static Object value(Expression expression, Row row) {
        return values(expression, List.of(row)).get(0);
    }

    static List<Object> values(Expression expression, List<Row> rows) {
        Bound bound = expression.bind(rows.get(0).schema());
        Schema schema = Schema.builder().column("x", bound.type()).build();
        Row output = Rows.blank(schema);
        Projection projection = Projections.of(List.of(bound), schema);
        Registers registers = new Registers(() -> 0);
        List<Object> values = new ArrayList<>();
        for (Row row : rows) {
            registers.reset();
            Words.dropTail(output);
            projection.write(row, registers, output);
            values.add(output.getObject("x"));
        }
        return values;
    }

    /** The results after each row. A column called {@code ts} is the event time. */
    static List<Row> running(List<Row> rows, Aggregate... aggregates) {
        Schema input = rows.get(0).schema();
        Aggregation all =
                Aggregate.bind(List.of(aggregates), input, Schema.builder().build(), input.has("ts"));
        long[] state = new long[all.stateWords()];
        Registers registers = new Registers(() -> 0);
        WordBuffer home = Words.newBuffer();
        KeptTexts kept = new KeptTexts() {
            @Override
            public long keep(int slot, long text, Registers from) {
                return Texts.copy(text, from.texts, home);
            }

            @Override
            public long recall(int slot, long text, Registers to) {
                return Texts.copy(text, home, to.texts);
            }
        };
        all.accumulator().open(state, 0);
        List<Row> results = new ArrayList<>();
        for (Row row : rows) {
            registers.reset();
            Words.setEventTime(row, input.has("ts") ? row.get(input.timestampField("ts")) : 0);
            all.accumulator().add(state, 0, row, registers, kept);
            Row output = Rows.blank(all.output());
            all.accumulator().write(state, 0, registers, kept, output);
            results.add(output);
        }
        return results;
    }
}
