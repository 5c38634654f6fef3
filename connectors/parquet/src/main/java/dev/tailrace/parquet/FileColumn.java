package dev.tailrace.parquet;

import dev.tailrace.core.row.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/**
 * A top-level column of a file, and what its values mean. A logical type decides, or else the older converted type.
 *
 * @param leaf its place among a row group's chunks
 */
record FileColumn(SchemaElement element, int leaf, Meaning meaning) {
    enum Meaning {
        BOOLEAN,
        INTEGER,
        UNSIGNED,
        DECIMAL,
        FLOAT,
        DATE,
        TIMESTAMP,
        INT96,
        STRING,
        UUID,
        BYTES,
        UNSUPPORTED
    }

    /** The schema is a tree, written depth first from its root. */
    static List<FileColumn> allOf(List<SchemaElement> schema) {
        List<FileColumn> columns = new ArrayList<>();
        int leaves = 0;
        for (int at = 1; at < schema.size(); ) {
            columns.add(new FileColumn(schema.get(at), leaves, meaningOf(schema.get(at))));
            for (long open = 1; open > 0; at++) {
                SchemaElement node = schema.get(at);
                open += node.getNum_children() - 1;
                leaves += isLeaf(node) ? 1 : 0;
            }
        }
        return List.copyOf(columns);
    }

    String name() {
        return element.getName();
    }

    Type physical() {
        return element.getType();
    }

    boolean optional() {
        return element.getRepetition_type() == FieldRepetitionType.OPTIONAL;
    }

    int scale() {
        return meaning != Meaning.DECIMAL
                ? 0
                : element.isSetLogicalType()
                        ? element.getLogicalType().getDECIMAL().getScale()
                        : element.getScale();
    }

    /** Of a timestamp. */
    TimeUnit unit() {
        if (!element.isSetLogicalType()) {
            return element.getConverted_type().name().endsWith("MILLIS")
                    ? TimeUnit.MILLISECONDS
                    : TimeUnit.MICROSECONDS;
        }
        var unit = element.getLogicalType().getTIMESTAMP().getUnit();
        return unit.isSetMILLIS()
                ? TimeUnit.MILLISECONDS
                : unit.isSetMICROS() ? TimeUnit.MICROSECONDS : TimeUnit.NANOSECONDS;
    }

    /** Whether a time is the reading of a wall clock, and not an instant. */
    boolean local() {
        return meaning == Meaning.DATE
                || (meaning == Meaning.TIMESTAMP
                        && element.isSetLogicalType()
                        && !element.getLogicalType().getTIMESTAMP().isIsAdjustedToUTC());
    }

    /** The type that holds its values, or null if there is none. */
    @Nullable
    DataType type() {
        boolean narrow = physical() == Type.INT32;
        DataType type = switch (meaning) {
            case BOOLEAN -> DataType.BOOLEAN;
            case INTEGER -> narrow ? DataType.INT32 : DataType.INT64;
            case UNSIGNED -> narrow ? DataType.INT64 : DataType.decimal(20, 0);
            case DECIMAL -> decimalType();
            case FLOAT -> DataType.FLOAT64;
            case DATE -> DataType.timestamp(0);
            case TIMESTAMP ->
                DataType.timestamp(unit() == TimeUnit.MILLISECONDS ? 3 : unit() == TimeUnit.MICROSECONDS ? 6 : 9);
            case INT96 -> DataType.TIMESTAMP;
            case STRING, UUID -> DataType.STRING;
            case BYTES -> DataType.BYTES;
            case UNSUPPORTED -> null;
        };
        return type != null && optional() ? type.nullable() : type;
    }

    ColumnDescriptor descriptor() {
        PrimitiveTypeName primitive = physical() == Type.BYTE_ARRAY
                ? PrimitiveTypeName.BINARY
                : PrimitiveTypeName.valueOf(physical().name());
        PrimitiveType type = new PrimitiveType(
                optional() ? Repetition.OPTIONAL : Repetition.REQUIRED, primitive, element.getType_length(), name());
        return new ColumnDescriptor(new String[] {name()}, type, 0, optional() ? 1 : 0);
    }

    private @Nullable DataType decimalType() {
        int precision = element.isSetLogicalType()
                ? element.getLogicalType().getDECIMAL().getPrecision()
                : element.getPrecision();
        return precision < 1 || scale() < 0 || scale() > Math.min(precision, 38)
                ? null
                : DataType.decimal(Math.min(precision, 38), scale());
    }

    private static boolean isLeaf(SchemaElement node) {
        return node.isSetType() && node.getNum_children() == 0;
    }

    private static Meaning meaningOf(SchemaElement node) {
        if (!isLeaf(node) || node.getRepetition_type() == FieldRepetitionType.REPEATED) {
            return Meaning.UNSUPPORTED;
        }
        if (node.isSetLogicalType()) {
            return meaningOf(node.getLogicalType(), node.getType());
        }
        return !node.isSetConverted_type()
                ? meaningOf(node.getType())
                : switch (node.getConverted_type()) {
                    case UTF8, ENUM, JSON -> Meaning.STRING;
                    case BSON -> Meaning.BYTES;
                    case DECIMAL -> Meaning.DECIMAL;
                    case DATE -> Meaning.DATE;
                    case TIMESTAMP_MILLIS, TIMESTAMP_MICROS -> Meaning.TIMESTAMP;
                    case INT_8, INT_16, INT_32, INT_64 -> Meaning.INTEGER;
                    case UINT_8, UINT_16, UINT_32, UINT_64 -> Meaning.UNSIGNED;
                    default -> Meaning.UNSUPPORTED;
                };
    }

    private static Meaning meaningOf(LogicalType logical, Type physical) {
        // No field is set where the type is newer than the library.
        return logical.getSetField() == null
                ? Meaning.UNSUPPORTED
                : switch (logical.getSetField()) {
                    case STRING, ENUM, JSON -> Meaning.STRING;
                    case BSON -> Meaning.BYTES;
                    case UUID -> Meaning.UUID;
                    case DECIMAL -> Meaning.DECIMAL;
                    case DATE -> Meaning.DATE;
                    case TIMESTAMP ->
                        logical.getTIMESTAMP().getUnit().isSet() ? Meaning.TIMESTAMP : Meaning.UNSUPPORTED;
                    case INTEGER -> logical.getINTEGER().isIsSigned() ? Meaning.INTEGER : Meaning.UNSIGNED;
                    case UNKNOWN -> meaningOf(physical);
                    default -> Meaning.UNSUPPORTED;
                };
    }

    private static Meaning meaningOf(Type physical) {
        return switch (physical) {
            case BOOLEAN -> Meaning.BOOLEAN;
            case INT32, INT64 -> Meaning.INTEGER;
            case INT96 -> Meaning.INT96;
            case FLOAT, DOUBLE -> Meaning.FLOAT;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> Meaning.BYTES;
        };
    }
}
