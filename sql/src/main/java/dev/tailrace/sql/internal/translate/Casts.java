package dev.tailrace.sql.internal.translate;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.Expression;
import dev.tailrace.operators.RowStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Brings the columns of a relation to the names and types that a result, a table or a union has. */
final class Casts {
    private Casts() {}

    static RowStream to(Relation rows, List<String> names, List<DataType> types) {
        List<Expression> values = new ArrayList<>();
        boolean same = rows.stream().schema().names().equals(names);
        for (Column column : rows.columns()) {
            int index = values.size();
            boolean fits = fits(rows, index, types.get(index));
            same &= fits && names.get(index).equals(column.stored());
            values.add((fits ? column.value() : Scalars.cast(column.value(), types.get(index))).as(names.get(index)));
        }
        return same ? rows.stream() : rows.stream().select(values.toArray(Expression[]::new));
    }

    /** A {@code DOUBLE} that goes into a decimal column is rounded as {@code CAST} rounds it. */
    static Relation floatsAsWritten(Relation rows, RelDataType given, List<DataType> types) {
        List<Column> columns = new ArrayList<>(rows.columns());
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            if (SqlTypeUtil.isApproximateNumeric(given.getFieldList().get(i).getType())
                    && types.get(i).kind() == DataType.Kind.DECIMAL) {
                Expression value =
                        Conversions.asWritten(column.value(), types.get(i).notNull());
                columns.set(i, Column.computed(column.name(), value, Column.Role.PLAIN));
            }
        }
        return Relation.of(rows.stream(), columns);
    }

    static boolean fits(Relation rows, int index, DataType type) {
        return rows.storedType(index).equals(Optional.of(type.notNull()));
    }

    /** The new names of the key of updating rows, if no cast can make two of its values one. Otherwise none. */
    static List<String> widenedKey(Relation rows, List<String> names, List<DataType> types) {
        List<String> key = new ArrayList<>();
        List<String> stored = rows.columns().stream().map(Column::stored).toList();
        for (String part : rows.stream().key().orElse(List.of())) {
            int index = stored.indexOf(part);
            if (!rows.stream().isUpdating()
                    || index < 0
                    || !keepsApart(rows.storedType(index).orElseThrow(), types.get(index))) {
                return List.of();
            }
            key.add(names.get(index));
        }
        return key;
    }

    private static boolean keepsApart(DataType from, DataType to) {
        if (isExact(from) && isExact(to)) {
            return to.scale() >= from.scale();
        }
        return from.kind() == to.kind() && to.precision() >= from.precision();
    }

    private static boolean isExact(DataType type) {
        return switch (type.kind()) {
            case INT32, INT64, DECIMAL -> true;
            default -> false;
        };
    }
}
