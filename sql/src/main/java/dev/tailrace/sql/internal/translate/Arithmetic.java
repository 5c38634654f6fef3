package dev.tailrace.sql.internal.translate;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.Expression;
import dev.tailrace.operators.Expressions;
import dev.tailrace.operators.internal.expr.Notation;
import dev.tailrace.operators.internal.scalar.Division;
import dev.tailrace.operators.internal.scalar.SqlMath;
import dev.tailrace.sql.internal.calcite.Types;
import dev.tailrace.sql.internal.text.Refusal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** The five operators, on numbers, times and intervals. */
final class Arithmetic {
    private Arithmetic() {}

    static Expression of(RexCall call, Scalars scalars) {
        RexNode first = call.getOperands().get(0);
        RexNode second = call.getOperands().get(1);
        DataType type = Types.of(call.getType());
        if (RexUtil.isNullLiteral(first, true) || RexUtil.isNullLiteral(second, true)) {
            return Expressions.nullOf(type);
        }
        if (type.kind() == DataType.Kind.TIMESTAMP) {
            return SqlTypeUtil.isInterval(first.getType())
                    ? shift(second, first, call, scalars)
                    : shift(first, second, call, scalars);
        }
        if (SqlTypeUtil.isInterval(call.getType())
                && (call.isA(SqlKind.TIMES) || call.isA(SqlKind.DIVIDE))
                && (SqlTypeUtil.isApproximateNumeric(first.getType())
                        || SqlTypeUtil.isApproximateNumeric(second.getType()))) {
            throw new Refusal("INTERVAL", "An interval cannot be scaled by a DOUBLE. Cast that to a DECIMAL.");
        }
        boolean floats = type.kind() == DataType.Kind.FLOAT64;
        Expression left = floats ? scalars.as(first, call.getType()) : scalars.of(first);
        Expression right = floats ? scalars.as(second, call.getType()) : scalars.of(second);
        int leftScale = Types.of(first.getType()).scale();
        int rightScale = Types.of(second.getType()).scale();
        return switch (call.getKind()) {
            case PLUS -> scaled(left.plus(right), Math.max(leftScale, rightScale), type);
            case MINUS -> scaled(left.minus(right), Math.max(leftScale, rightScale), type);
            case TIMES ->
                type.kind() == DataType.Kind.DECIMAL && type.scale() < leftScale + rightScale
                        ? Arguments.apply(
                                Notation.infix("*"), product -> SqlMath.roundedProduct(product, type), left, right)
                        : scaled(left.times(right), leftScale + rightScale, type);
            case MOD -> scaled(left.mod(right), Math.max(leftScale, rightScale), type);
            default ->
                floats
                        ? left.dividedBy(right)
                        : type.kind() == DataType.Kind.DECIMAL
                                ? quotient(left, right, type.scale(), RoundingMode.HALF_UP)
                                : quotient(left, right, 0, RoundingMode.DOWN).cast(DataType.INT64);
        };
    }

    /** Reads in a plan or an error as the user wrote it. */
    private static Expression quotient(Expression left, Expression right, int scale, RoundingMode mode) {
        return Arguments.apply(Notation.infix("/"), call -> Division.divide(call, scale, mode), left, right);
    }

    private static Expression scaled(Expression exact, int scale, DataType type) {
        return scale == type.scale() || type.kind() == DataType.Kind.FLOAT64 ? exact : Scalars.cast(exact, type);
    }

    private static Expression shift(RexNode time, RexNode interval, RexCall call, Scalars scalars) {
        Optional<Duration> constant = Constants.interval(interval);
        Expression start = scalars.of(time);
        if (constant.isPresent()) {
            return call.isA(SqlKind.PLUS) ? start.plus(constant.get()) : start.minus(constant.get());
        }
        if (SqlTypeName.YEAR_INTERVAL_TYPES.contains(interval.getType().getSqlTypeName())
                && interval instanceof RexLiteral months
                && !months.isNull()) {
            long count = requireNonNull(months.getValueAs(Long.class));
            return TimeFunctions.plusMonths(start, Expressions.literal(call.isA(SqlKind.PLUS) ? count : -count));
        }
        if (Types.of(call.getType()).precision() < 3 && hasFraction(interval)) {
            throw new Refusal(
                    "INTERVAL",
                    "A fraction of an interval may be finer than %s. Cast the time to TIMESTAMP(9) first."
                            .formatted(call.getType()));
        }
        Expression nanos = start.cast(DataType.INT64);
        Expression length = scalars.of(interval);
        return Scalars.cast(
                call.isA(SqlKind.PLUS) ? nanos.plus(length) : nanos.minus(length), Types.of(call.getType()));
    }

    /** Whether an interval is computed in a way that its type does not tell the precision of. */
    private static boolean hasFraction(RexNode node) {
        return SqlTypeUtil.isDecimal(node.getType())
                || (node instanceof RexCall call
                        && SqlTypeUtil.isInterval(call.getType())
                        && (call.isA(SqlKind.DIVIDE)
                                || call.getOperands().stream().anyMatch(Arithmetic::hasFraction)));
    }
}
