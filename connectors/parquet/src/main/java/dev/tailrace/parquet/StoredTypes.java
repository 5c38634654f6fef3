package dev.tailrace.parquet;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Field;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/** The Parquet type that each of ours is written as. The converted types are for older readers. */
final class StoredTypes {
    static final int WIDE_BYTES = 16;

    private StoredTypes() {}

    static SchemaElement of(Field field) {
        DataType type = field.type();
        SchemaElement column = new SchemaElement(field.name())
                .setRepetition_type(type.isNullable() ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED);
        return switch (type.kind()) {
            case BOOLEAN -> column.setType(Type.BOOLEAN);
            case INT32 -> column.setType(Type.INT32);
            case INT64 -> column.setType(Type.INT64);
            case FLOAT64 -> column.setType(Type.DOUBLE);
            case BYTES -> column.setType(Type.BYTE_ARRAY);
            case STRING ->
                column.setType(Type.BYTE_ARRAY)
                        .setConverted_type(ConvertedType.UTF8)
                        .setLogicalType(LogicalType.STRING(new StringType()));
            case DECIMAL -> decimal(column, type);
            case TIMESTAMP -> timestamp(column.setType(Type.INT64), type);
        };
    }

    /** The nanoseconds in the unit that a timestamp is written in. */
    static long unitNanos(DataType type) {
        return type.precision() <= 3 ? 1_000_000 : type.precision() <= 6 ? 1_000 : 1;
    }

    private static SchemaElement decimal(SchemaElement column, DataType type) {
        return (type.precision() <= 18
                        ? column.setType(Type.INT64)
                        : column.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(WIDE_BYTES))
                .setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(type.precision())
                .setScale(type.scale())
                .setLogicalType(LogicalType.DECIMAL(new DecimalType(type.scale(), type.precision())));
    }

    private static SchemaElement timestamp(SchemaElement column, DataType type) {
        TimeUnit unit = TimeUnit.NANOS(new NanoSeconds());
        if (unitNanos(type) == 1_000_000) {
            unit = TimeUnit.MILLIS(new MilliSeconds());
            column.setConverted_type(ConvertedType.TIMESTAMP_MILLIS);
        } else if (unitNanos(type) == 1_000) {
            unit = TimeUnit.MICROS(new MicroSeconds());
            column.setConverted_type(ConvertedType.TIMESTAMP_MICROS);
        }
        return column.setLogicalType(LogicalType.TIMESTAMP(new TimestampType(true, unit)));
    }
}
