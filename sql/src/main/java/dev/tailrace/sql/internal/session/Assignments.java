package dev.tailrace.sql.internal.session;

import dev.tailrace.core.row.DataType;
import dev.tailrace.sql.internal.calcite.Types;
import dev.tailrace.sql.internal.text.Token;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.type.SqlTypeName;

/** Says what an {@code INSERT INTO} converts by itself. Anything else is more likely a mistake in the order of columns. */
final class Assignments {
    private Assignments() {}

    static void check(Token table, RelDataType query, List<String> columns, List<DataType> types) {
        for (RelDataTypeField field : query.getFieldList()) {
            DataType to = types.get(field.getIndex());
            if (field.getType().getSqlTypeName() != SqlTypeName.NULL && !goesInto(Types.of(field.getType()), to)) {
                throw table.error(
                        "Column '%s' of table '%s' is %s, but the query's column %d is %s. Check their order, or use CAST."
                                .formatted(
                                        columns.get(field.getIndex()),
                                        table.text(),
                                        to.notNull(),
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
