package dev.tailrace.sql.internal.calcite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.core.row.DataType;
import dev.tailrace.sql.internal.text.Refusal;
import java.nio.charset.Charset;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeName;

/** Calcite's types beside ours. An interval is held as nanoseconds in an int64, and a date as its midnight. */
public final class Types {
    private Types() {}

    static RelDataTypeFactory newFactory() {
        return new SqlTypeFactoryImpl(new FlinkRules()) {
            @Override
            public Charset getDefaultCharset() {
                return UTF_8;
            }
        };
    }

    public static RelDataType of(RelDataTypeFactory types, DataType type) {
        RelDataType notNull = switch (type.kind()) {
            case BOOLEAN -> types.createSqlType(SqlTypeName.BOOLEAN);
            case INT32 -> types.createSqlType(SqlTypeName.INTEGER);
            case INT64 -> types.createSqlType(SqlTypeName.BIGINT);
            case FLOAT64 -> types.createSqlType(SqlTypeName.DOUBLE);
            case DECIMAL -> types.createSqlType(SqlTypeName.DECIMAL, type.precision(), type.scale());
            case TIMESTAMP -> types.createSqlType(SqlTypeName.TIMESTAMP, type.precision());
            case STRING -> types.createSqlType(SqlTypeName.VARCHAR);
            case BYTES -> types.createSqlType(SqlTypeName.VARBINARY);
        };
        return types.createTypeWithNullability(notNull, type.isNullable());
    }

    /** Never nullable: the operators work that out for themselves. */
    public static DataType of(RelDataType type) {
        if (SqlTypeName.DAY_INTERVAL_TYPES.contains(type.getSqlTypeName())) {
            return DataType.INT64;
        }
        return switch (type.getSqlTypeName()) {
            case BOOLEAN -> DataType.BOOLEAN;
            case TINYINT, SMALLINT, INTEGER -> DataType.INT32;
            case BIGINT -> DataType.INT64;
            case FLOAT, REAL, DOUBLE -> DataType.FLOAT64;
            case DECIMAL -> DataType.decimal(type.getPrecision(), type.getScale());
            case TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> DataType.timestamp(type.getPrecision());
            case DATE -> DataType.timestamp(0);
            case CHAR, VARCHAR, NULL -> DataType.STRING;
            case BINARY, VARBINARY -> DataType.BYTES;
            default ->
                throw new Refusal(
                        type.getSqlTypeName().name().split("_", -1)[0],
                        "The type %s is not supported.".formatted(type));
        };
    }
}
