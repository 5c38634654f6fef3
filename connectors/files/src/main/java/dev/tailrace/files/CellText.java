package dev.tailrace.files;

import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Row;
import java.math.BigDecimal;
import java.util.HexFormat;

/** Writes values in the forms that read back exactly. */
final class CellText {
    private CellText() {}

    /** NULL is empty, and a decimal has no trailing zeros. */
    static String of(Row row, Field field) {
        Object value = row.getObject(field);
        if (value instanceof BigDecimal decimal) {
            return decimal.stripTrailingZeros().toPlainString();
        }
        if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        return value == null ? "" : value.toString();
    }
}
