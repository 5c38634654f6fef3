package dev.tailrace.operators.internal.join;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.util.List;

/**
 * The equal keys of one side of a join. Both sides give keys of one schema with no nullable column, so equal values have equal
 * words and one key group. A NULL reads as zero there: ask {@link #isNull} first.
 *
 * @param columns this side's key columns
 * @param selector makes the key
 * @param nullable the cells of those columns that may be NULL
 */
public record JoinKey(List<String> columns, KeySelector selector, List<Cell> nullable) {
    /** The keys of the left side and of the right. */
    public static List<JoinKey> of(Schema left, List<String> leftColumns, Schema right, List<String> rightColumns) {
        Schema.Builder key = Schema.builder();
        for (int i = 0; i < leftColumns.size(); i++) {
            String name = leftColumns.get(i);
            DataType type = left.field(name).type().notNull();
            DataType other = right.field(rightColumns.get(i)).type().notNull();
            if (!type.equals(other)) {
                throw new IllegalArgumentException(
                        "A join cannot match '%s' on the left, which is %s, with '%s' on the right, which is %s. Cast one of them first."
                                .formatted(name, type, rightColumns.get(i), other));
            }
            key.column(leftColumns.indexOf(name) == i ? name : name + "#" + i, type);
        }
        Schema schema = key.build();
        return List.of(side(schema, left, leftColumns), side(schema, right, rightColumns));
    }

    private static JoinKey side(Schema key, Schema input, List<String> columns) {
        List<Cell> from =
                columns.stream().map(column -> Rows.cell(input, column)).toList();

        return new JoinKey(
                columns,
                KeySelector.ofCells(key, from),
                from.stream().filter(Cell::nullable).toList());
    }

    /** Whether the row's key has a NULL, and so matches nothing. */
    public boolean isNull(Row row) {
        for (int i = 0; i < nullable.size(); i++) {
            if (nullable.get(i).isNull(row)) {
                return true;
            }
        }
        return false;
    }
}
