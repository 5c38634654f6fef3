package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Projection;
import dev.tailrace.operators.internal.expr.Projections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Computes each output column from an expression. */
public record SelectSpec(Projection projection, Shape result, String describe, boolean usesClock, Templates code)
        implements OperatorSpec {
    /**
     * One output column.
     *
     * @param name its name
     * @param value its expression
     * @param copies the input column that it is a plain copy of, if it is one
     */
    public record Column(String name, Bound value, @Nullable String copies) {
        @Override
        public String toString() {
            return name.equals(copies) ? name : value.text() + " as " + name;
        }
    }

    public static SelectSpec of(Shape input, List<Column> columns) {
        if (columns.isEmpty()) {
            throw new IllegalArgumentException("select was given no column. Give at least one.");
        }
        Schema.Builder builder = Schema.builder();
        for (Column column : columns) {
            Checks.repeatable(input, column.value());
            builder.column(column.name(), column.value().type());
        }
        Schema schema = builder.build();
        List<Bound> values = columns.stream().map(Column::value).toList();
        return new SelectSpec(
                Projections.of(values, schema),
                input.withSchema(schema).withChanges(input.updating(), keyAmong(columns, input.key())),
                columns.stream().map(Column::toString).collect(Collectors.joining(", ", "select ", "")),
                values.stream().anyMatch(Bound::usesClock),
                new Templates(Select.class));
    }

    /** The key survives, perhaps renamed, if each of its columns is copied. */
    private static @Nullable List<String> keyAmong(List<Column> columns, @Nullable List<String> key) {
        if (key == null) {
            return null;
        }
        List<String> kept = key.stream()
                .flatMap(name -> columns.stream()
                        .filter(column -> name.equals(column.copies()))
                        .limit(1))
                .map(Column::name)
                .toList();
        return kept.size() == key.size() ? kept : null;
    }

    @Override
    public String kind() {
        return "select";
    }

    @Override
    public List<Shape> outputs() {
        return List.of(result);
    }

    @Override
    public Operator create(OperatorContext context) {
        return code.create(this, context);
    }
}
