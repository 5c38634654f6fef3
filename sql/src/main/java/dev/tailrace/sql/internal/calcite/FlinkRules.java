package dev.tailrace.sql.internal.calcite;

import java.math.RoundingMode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** The limits of types, and the precision and scale of decimal results, as Flink has them. */
final class FlinkRules extends RelDataTypeSystemImpl {
    private static final int MAX_DIGITS = 38;
    private static final int LEAST_SCALE = 6;

    /** Calcite reads the intervals of two units, and would drop what is under a millisecond. */
    private static final int INTERVAL_SCALE = 3;

    @Override
    public int getMaxPrecision(SqlTypeName type) {
        return switch (type) {
            case DECIMAL -> MAX_DIGITS;
            case TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> 9;
            default -> super.getMaxPrecision(type);
        };
    }

    @Override
    public int getMaxScale(SqlTypeName type) {
        if (SqlTypeName.DAY_INTERVAL_TYPES.contains(type)) {
            return INTERVAL_SCALE;
        }
        return type == SqlTypeName.DECIMAL ? MAX_DIGITS : super.getMaxScale(type);
    }

    @Override
    public int getDefaultScale(SqlTypeName type) {
        return SqlTypeName.DAY_INTERVAL_TYPES.contains(type) ? INTERVAL_SCALE : super.getDefaultScale(type);
    }

    @Override
    public int getDefaultPrecision(SqlTypeName type) {
        return switch (type) {
            case DECIMAL -> 10;
            case TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> 6;
            default -> super.getDefaultPrecision(type);
        };
    }

    /** The branches of a CASE are not padded to one length. */
    @Override
    public boolean shouldConvertRaggedUnionTypesToVarying() {
        return true;
    }

    @Override
    public RoundingMode roundingMode() {
        return RoundingMode.HALF_UP;
    }

    @Override
    public @Nullable RelDataType deriveDecimalMultiplyType(
            RelDataTypeFactory types, RelDataType left, RelDataType right) {
        return isDecimal(left, right)
                ? fitted(types, left.getPrecision() + right.getPrecision() + 1, left.getScale() + right.getScale())
                : null;
    }

    @Override
    public @Nullable RelDataType deriveDecimalDivideType(
            RelDataTypeFactory types, RelDataType left, RelDataType right) {
        if (!isDecimal(left, right)) {
            return null;
        }
        int scale = Math.max(LEAST_SCALE, left.getScale() + right.getPrecision() + 1);
        return fitted(types, left.getPrecision() - left.getScale() + right.getScale() + scale, scale);
    }

    private static boolean isDecimal(RelDataType left, RelDataType right) {
        return SqlTypeUtil.isExactNumeric(left)
                && SqlTypeUtil.isExactNumeric(right)
                && (SqlTypeUtil.isDecimal(left) || SqlTypeUtil.isDecimal(right));
    }

    /** Past 38 digits, those after the point give way, down to six. */
    private static RelDataType fitted(RelDataTypeFactory types, int precision, int scale) {
        int kept = precision <= MAX_DIGITS
                ? scale
                : Math.max(MAX_DIGITS - (precision - scale), Math.min(scale, LEAST_SCALE));
        return types.createSqlType(SqlTypeName.DECIMAL, Math.min(precision, MAX_DIGITS), kept);
    }
}
