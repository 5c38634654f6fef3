package dev.tailrace.operators.internal.expr;

import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.row.DataType;

/** What a type means for the words that carry its values. */
public final class Types {
    private Types() {}

    /** Whether a value has a high word, in {@link Registers#high}. */
    public static boolean isWide(DataType type) {
        return type.kind() == DataType.Kind.DECIMAL && type.precision() > Decimals.NARROW_DIGITS;
    }

    public static boolean isText(DataType type) {
        return type.kind() == DataType.Kind.STRING || type.kind() == DataType.Kind.BYTES;
    }

    public static boolean isInteger(DataType type) {
        return type.kind() == DataType.Kind.INT32 || type.kind() == DataType.Kind.INT64;
    }

    public static boolean isExact(DataType type) {
        return isInteger(type) || type.kind() == DataType.Kind.DECIMAL;
    }

    public static boolean isFloat(DataType type) {
        return type.kind() == DataType.Kind.FLOAT64;
    }

    public static boolean isNumber(DataType type) {
        return isExact(type) || isFloat(type);
    }

    public static boolean isTimestamp(DataType type) {
        return type.kind() == DataType.Kind.TIMESTAMP;
    }

    public static DataType nullableIf(boolean nullable, DataType type) {
        return nullable ? type.nullable() : type;
    }
}
