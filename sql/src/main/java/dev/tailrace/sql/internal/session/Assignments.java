package dev.tailrace.sql.internal.session;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Schema;
import dev.tailrace.sql.internal.calcite.Types;
import dev.tailrace.sql.internal.catalog.Definition;
import dev.tailrace.sql.internal.text.Token;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.type.SqlTypeName;

/** Says what an {@code INSERT INTO} converts by itself. Anything else is more likely a mistake in the order of columns. */
final class Assignments {
    private Assignments() {}

    static void check(Definition.Table table, Token at, RelDataType query, List<String> columns) {
        Schema schema = table.storedColumns();
        Set<String> dates = table.dates();
        for (RelDataTypeField field : query.getFieldList()) {
            String column = columns.get(field.getIndex());
            DataType to = schema.field(column).type();
            SqlTypeName from = field.getType().getSqlTypeName();
            boolean fits = dates.contains(column) ? from == SqlTypeName.DATE : goesInto(Types.of(field.getType()), to);
            if (!fits && from != SqlTypeName.NULL) {
                throw at.error(
                        "Column '%s' of table '%s' is %s, but the query's column %d is %s. Check their order, or use CAST."
                                .formatted(
                                        column,
                                        table.name(),
                                        dates.contains(column) ? "a date" : to.notNull(),
                                        field.getIndex() + 1,
                                        Types.of(field.getType())));
            }
        }
    }

    private static boolean goesInto(DataType from, DataType to) {
        return switch (to.kind()) {
            case INT32, INT64 -> isNumber(from) && from.kind() != DataType.Kind.FLOAT64 && from.scale() == 0;
            case DECIMAL, FLOAT64 -> isNumber(from);
            default -> from.kind() == to.kind();
        };
    }

    private static boolean isNumber(DataType type) {
        return switch (type.kind()) {
            case INT32, INT64, DECIMAL, FLOAT64 -> true;
            default -> false;
        };
    }
}
