package dev.tailrace.operators.internal.ranking;

import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.ordered.ColumnCopy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a user says about a ranking.
 *
 * @param column the name of the column of ranks, if there is one
 */
public record Ranks(
        int limit, List<SortColumn> order, @Nullable String column) {
    /** The input's columns, then the others, then the rank. */
    Schema output(Schema input, List<Field> others) {
        if (order.isEmpty()) {
            throw new IllegalArgumentException(
                    "A top %d needs an order. Add descending(column) or ascending(column).".formatted(limit));
        }
        order.forEach(sort -> input.field(sort.name()));
        Schema.Builder output = ColumnCopy.extend(input);
        others.forEach(field -> output.column(unused(field.name(), input), field.type()));
        return (column == null ? output : output.int64(unused(column, input))).build();
    }

    private static String unused(String name, Schema input) {
        if (input.names().contains(name)) {
            throw new IllegalArgumentException(
                    "The ranking adds a column '%s', and its input already has one. Rename one of them."
                            .formatted(name));
        }
        return name;
    }

    @Override
    public String toString() {
        return "top " + limit + " by " + order + (column == null ? "" : ", ranked as " + column);
    }
}
