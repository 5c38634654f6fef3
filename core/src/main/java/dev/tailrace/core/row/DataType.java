package dev.tailrace.core.row;

import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Decimals;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The type of a column or an expression. Immutable. A type is not nullable until {@link #nullable()} says so. */
public final class DataType {
    /** The families of types. More may be added. */
    public enum Kind {
        BOOLEAN,
        INT32,
        INT64,
        FLOAT64,
        DECIMAL,
        TIMESTAMP,
        STRING,
        BYTES
    }

    public static final DataType BOOLEAN = new DataType(Kind.BOOLEAN, 0, 0, false);
    public static final DataType INT32 = new DataType(Kind.INT32, 0, 0, false);
    public static final DataType INT64 = new DataType(Kind.INT64, 0, 0, false);
    public static final DataType FLOAT64 = new DataType(Kind.FLOAT64, 0, 0, false);
    /** Nanoseconds since the epoch, at full precision. */
    public static final DataType TIMESTAMP = timestamp(9);
    /** Unicode text, held as UTF-8. */
    public static final DataType STRING = new DataType(Kind.STRING, 0, 0, false);

    public static final DataType BYTES = new DataType(Kind.BYTES, 0, 0, false);

    private final Kind kind;
    private final int precision;
    private final int scale;
    private final boolean nullable;

    private DataType(Kind kind, int precision, int scale, boolean nullable) {
        this.kind = kind;
        this.precision = precision;
        this.scale = scale;
        this.nullable = nullable;
    }

    /** An exact number of {@code precision} digits, {@code scale} of them after the point. Up to 18 take 64 bits. */
    public static DataType decimal(int precision, int scale) {
        if (precision < 1 || precision > Decimals.WIDE_DIGITS || scale < 0 || scale > precision) {
            throw new IllegalArgumentException(
                    "There is no decimal(%d, %d). Give a precision from 1 to 38 and a scale from 0 to the precision."
                            .formatted(precision, scale));
        }
        return new DataType(Kind.DECIMAL, precision, scale, false);
    }

    /** Nanoseconds since the epoch, with {@code precision} digits after the second: 3 for whole milliseconds. */
    public static DataType timestamp(int precision) {
        if (precision < 0 || precision > 9) {
            throw new IllegalArgumentException(
                    "There is no timestamp(%d). Give a precision from 0 (seconds) to 9 (nanoseconds)."
                            .formatted(precision));
        }
        return new DataType(Kind.TIMESTAMP, precision, 0, false);
    }

    /** This type, with NULL allowed. */
    public DataType nullable() {
        return new DataType(kind, precision, scale, true);
    }

    /** This type, with NULL not allowed. */
    public DataType notNull() {
        return new DataType(kind, precision, scale, false);
    }

    public Kind kind() {
        return kind;
    }

    /** The digits of a decimal, or a timestamp's digits after the second; otherwise 0. */
    public int precision() {
        return precision;
    }

    /** A decimal's digits after the point; otherwise 0. */
    public int scale() {
        return scale;
    }

    public boolean isNullable() {
        return nullable;
    }

    Cell.Form form() {
        return switch (kind) {
            case BOOLEAN, INT32, INT64, TIMESTAMP -> Cell.Form.WORD;
            case FLOAT64 -> Cell.Form.FLOAT;
            case DECIMAL -> precision > Decimals.NARROW_DIGITS ? Cell.Form.WIDE : Cell.Form.WORD;
            case STRING, BYTES -> Cell.Form.TEXT;
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DataType that
                && kind == that.kind
                && precision == that.precision
                && scale == that.scale
                && nullable == that.nullable;
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        String details = switch (kind) {
            case DECIMAL -> "(" + precision + ", " + scale + ")";
            case TIMESTAMP -> "(" + precision + ")";
            default -> "";
        };
        return (nullable ? "nullable " : "") + kind.name().toLowerCase(Locale.ROOT) + details;
    }
}
