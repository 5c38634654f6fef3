package dev.tailrace.sql.internal.translate;

import static java.util.Objects.requireNonNull;

import dev.tailrace.operators.Expression;
import dev.tailrace.operators.Expressions;
import dev.tailrace.sql.internal.calcite.Types;
import dev.tailrace.sql.internal.text.Refusal;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** The built-in scalar functions. */
final class ScalarFunctions {
    static final String PROCTIME = "PROCTIME";

    private ScalarFunctions() {}

    static void addTo(Library library) {
        library.scalar(
                PROCTIME,
                OperandTypes.NILADIC,
                ReturnTypes.explicit(SqlTypeName.TIMESTAMP, 9),
                (call, in) -> Expressions.processingTime());
        unary(library, "ABS", Expression::abs);
        unary(library, "UPPER", Expression::upper);
        unary(library, "LOWER", Expression::lower);
        unary(library, "CHAR_LENGTH", Expression::length);
        unary(library, "CHARACTER_LENGTH", Expression::length);
        library.scalar(
                "||",
                (call, in) -> in.of(call.getOperands().get(0))
                        .concat(in.of(call.getOperands().get(1))));
        library.scalar(
                "LIKE",
                (call, in) -> in.of(call.getOperands().get(0))
                        .like(constant(call, 1, String.class).replace("\\", "\\\\")));
        library.scalar(
                "ROUND",
                OperandTypes.NUMERIC_OPTIONAL_INTEGER,
                ScalarFunctions::roundedType,
                (call, in) -> Scalars.cast(
                        in.of(call.getOperands().get(0))
                                .round(
                                        call.getOperands().size() == 1 ? 0 : constant(call, 1, Integer.class),
                                        RoundingMode.HALF_UP),
                        Types.of(call.getType())));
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
        return call.getTypeFactory()
                .createTypeWithNullability(
                        call.getTypeFactory()
                                .createSqlType(
                                        SqlTypeName.DECIMAL,
                                        Math.min(38, value.getPrecision() - value.getScale() + 1 + scale),
                                        scale),
                        value.isNullable());
    }

    private static void unary(Library library, String name, UnaryOperator<Expression> function) {
        library.scalar(
                name, (call, in) -> function.apply(in.of(call.getOperands().get(0))));
    }

    private static <T> T constant(RexCall call, int operand, Class<T> type) {
        String name = call.getOperator().getName();
        if (call.getOperands().size() > operand + 1
                || !(call.getOperands().get(operand) instanceof RexLiteral literal)
                || literal.isNull()) {
            throw new Refusal(name, "%s needs a literal as its last argument.".formatted(name));
        }
        return requireNonNull(literal.getValueAs(type));
    }
}
