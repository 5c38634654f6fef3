package dev.tailrace.sql.internal.calcite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.scalar.Timestamps;
import dev.tailrace.sql.internal.text.Refusal;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Calcite's types beside ours. An interval is held as nanoseconds in an int64, and a date as its midnight. */
public final class Types {
    private static final long DAY = 86_400_000_000_000L;

    private Types() {}

    static RelDataTypeFactory newFactory() {
        return new SqlTypeFactoryImpl(new FlinkRules()) {
            @Override
            public Charset getDefaultCharset() {
                return UTF_8;
            }

            /** Calcite asks this for the type of a time plus an interval, and by itself would drop the finer digits. */
            @Override
            public @Nullable RelDataType leastRestrictive(List<RelDataType> types, SqlTypeMappingRule rule) {
                RelDataType common = super.leastRestrictive(types, rule);
                if (common == null || !SqlTypeUtil.isDatetime(common)) {
                    return common;
                }
                for (RelDataType type : types) {
                    if (SqlTypeName.DAY_INTERVAL_TYPES.contains(type.getSqlTypeName())) {
                        common = movedBy(this, common, finestStep(requireNonNull(type.getIntervalQualifier())));
                    }
                }
                return common;
            }
        };
    }

    /** The type of a timestamp or a date that has been moved by multiples of so many nanoseconds. */
    public static RelDataType movedBy(RelDataTypeFactory types, RelDataType time, long nanos) {
        boolean isDate = time.getSqlTypeName() == SqlTypeName.DATE;
        if (isDate ? nanos % DAY == 0 : digits(nanos) <= time.getPrecision()) {
            return time;
        }
        return types.createTypeWithNullability(
                types.createSqlType(SqlTypeName.TIMESTAMP, digits(nanos)), time.isNullable());
    }

    /** The type of an interval literal, which tells how fine it is. */
    static RelDataType interval(RelDataTypeFactory types, long nanos) {
        return types.createSqlIntervalType(
                nanos % DAY == 0
                        ? new SqlIntervalQualifier(TimeUnit.DAY, null, SqlParserPos.ZERO)
                        : new SqlIntervalQualifier(
                                TimeUnit.SECOND,
                                RelDataType.PRECISION_NOT_SPECIFIED,
                                null,
                                digits(nanos),
                                SqlParserPos.ZERO));
    }

    /** In nanoseconds. Calcite's own literals stop at the millisecond. */
    private static long finestStep(SqlIntervalQualifier interval) {
        if (interval.getUnit() != TimeUnit.SECOND) {
            return interval.getUnit() == TimeUnit.DAY ? DAY : Decimals.power(9);
        }
        return Decimals.power(9
                - (interval.useDefaultFractionalSecondPrecision()
                        ? 3
                        : interval.getFractionalSecondPrecisionPreservingDefault()));
    }

    private static int digits(long nanos) {
        return Timestamps.precisionOf(nanos);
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
