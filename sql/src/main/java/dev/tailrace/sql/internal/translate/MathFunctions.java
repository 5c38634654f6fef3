package dev.tailrace.sql.internal.translate;

import static org.apache.calcite.sql.type.SqlTypeFamily.NUMERIC;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.Expression;
import dev.tailrace.operators.Expressions;
import dev.tailrace.operators.internal.expr.Notation;
import dev.tailrace.operators.internal.scalar.SqlMath;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** The scalar functions of numbers. */
final class MathFunctions {
    private static final int LEAST_DIGITS = -18;
    private static final int MOST_DIGITS = 37;

    private MathFunctions() {}

    static void addTo(Library library) {
        library.scalar("ABS", in -> in.get(0).abs());
        library.scalar("SIGN", MathFunctions::sign);
        library.scalar(
                "FLOOR",
                in -> in.size() == 1 ? whole(in, RoundingMode.FLOOR, Math::floor) : TimeFunctions.round(in, false));
        library.scalar(
                "CEIL",
                in -> in.size() == 1 ? whole(in, RoundingMode.CEILING, Math::ceil) : TimeFunctions.round(in, true));
        library.scalar(
                "ROUND",
                OperandTypes.NUMERIC_OPTIONAL_INTEGER,
                MathFunctions::roundedType,
                in -> round(in, RoundingMode.HALF_UP));
        library.scalar(
                "TRUNCATE",
                OperandTypes.NUMERIC_OPTIONAL_INTEGER,
                MathFunctions::roundedType,
                in -> round(in, RoundingMode.DOWN));
        library.scalar("POWER", in -> in.apply(SqlMath::power, in.float64(0), in.float64(1)));
        ofFloat(library, "SQRT", Math::sqrt);
        ofFloat(library, "EXP", Math::exp);
        library.scalar("PI", in -> Expressions.literal(Math.PI));
        ofFloat(library, "SIN", Math::sin);
        ofFloat(library, "COS", Math::cos);
        ofFloat(library, "TAN", Math::tan);
        ofFloat(library, "ASIN", Math::asin);
        ofFloat(library, "ACOS", Math::acos);
        ofFloat(library, "ATAN", Math::atan);
        ofFloat(library, "TANH", Math::tanh);
        ofFloat(library, "DEGREES", Math::toDegrees);
        ofFloat(library, "RADIANS", Math::toRadians);
        ofFloat(library, "LN", Math::log);
        ofFloat(library, "LOG10", Math::log10);
        ofFloat(library, "LOG2", value -> Math.log(value) / Math.log(2));
        library.scalar(
                "LOG",
                Signatures.takes(1, NUMERIC, NUMERIC),
                Signatures.gives(SqlTypeName.DOUBLE),
                in -> in.size() == 1
                        ? ofFloat(in, 0, Math::log)
                        : ofFloat(in, 1, Math::log).dividedBy(ofFloat(in, 0, Math::log)));
    }

    /** Rounds a float64 by the digits that it is written with. */
    private static Expression roundFloat(Expression value, int digits, RoundingMode mode) {
        return digits > MOST_DIGITS
                ? value
                : Arguments.apply(
                        Notation.function("round", digits, mode),
                        call -> SqlMath.roundAsWritten(call, digits, mode),
                        value);
    }

    private static void ofFloat(Library library, String name, DoubleUnaryOperator function) {
        library.scalar(
                name, OperandTypes.NUMERIC, Signatures.gives(SqlTypeName.DOUBLE), in -> ofFloat(in, 0, function));
    }

    private static Expression ofFloat(Arguments in, int index, DoubleUnaryOperator function) {
        return in.apply(call -> SqlMath.ofFloat(call, function), in.float64(index));
    }

    private static boolean isFloat(Arguments in) {
        if (SqlTypeUtil.isInterval(in.node(0).getType())) {
            throw in.refuse("of an interval is not supported.");
        }
        return in.resultType().kind() == DataType.Kind.FLOAT64;
    }

    private static Expression sign(Arguments in) {
        if (isFloat(in)) {
            return ofFloat(in, 0, Math::signum);
        }
        Expression value = in.get(0);
        return value.gt(0)
                .cast(DataType.INT64)
                .minus(value.lt(0).cast(DataType.INT64))
                .cast(in.resultType());
    }

    private static Expression whole(Arguments in, RoundingMode mode, DoubleUnaryOperator ofFloat) {
        return isFloat(in) ? ofFloat(in, 0, ofFloat) : in.get(0).cast(in.resultType(), mode);
    }

    private static Expression round(Arguments in, RoundingMode mode) {
        int digits = in.size() == 1 ? 0 : in.constant(1, Integer.class);
        if (digits < LEAST_DIGITS) {
            throw in.refuse("cannot round to %d digits. The least is %d.".formatted(digits, LEAST_DIGITS));
        }
        if (isFloat(in)) {
            return roundFloat(in.get(0), digits, mode);
        }
        if (digits >= 0) {
            return in.get(0).cast(in.resultType(), mode);
        }
        Expression step = Expressions.literal(BigDecimal.TEN.pow(-digits));
        return in.get(0).dividedBy(step, 0, mode).times(step).cast(in.resultType());
    }

    /** A decimal keeps the digits asked for, and gains one for a carry. */
    private static RelDataType roundedType(SqlOperatorBinding call) {
        RelDataType value = call.getOperandType(0);
        int digits = call.getOperandCount() == 1 || !call.isOperandLiteral(1, false)
                ? 0
                : Objects.requireNonNullElse(call.getOperandLiteralValue(1, Integer.class), 0);
        if (!SqlTypeUtil.isDecimal(value) || digits >= value.getScale()) {
            return value;
        }
        int scale = Math.max(0, digits);
        int precision = Math.min(38, value.getPrecision() - value.getScale() + 1 + scale);
        RelDataTypeFactory types = call.getTypeFactory();
        return types.createTypeWithNullability(
                types.createSqlType(SqlTypeName.DECIMAL, precision, scale), value.isNullable());
    }
}
