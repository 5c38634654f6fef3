package dev.tailrace.sql.internal.translate;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.Case;
import dev.tailrace.operators.Expression;
import dev.tailrace.operators.Expressions;
import dev.tailrace.sql.internal.calcite.Types;
import dev.tailrace.sql.internal.text.Refusal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Turns Calcite's row expressions into ours. A result has the kind and scale of its SQL type, but may hold more digits, and an
 * {@code INT} may be held in an int64.
 */
public final class Scalars {
    private final List<Column> columns;
    private final Library library;

    public Scalars(List<Column> columns, Library library) {
        this.columns = columns;
        this.library = library;
    }

    public Expression of(RexNode node) {
        Optional<Duration> interval = Constants.interval(node);
        if (interval.isPresent()) {
            return Expressions.literal(interval.get().toNanos());
        }
        if (node instanceof RexInputRef column) {
            return columns.get(column.getIndex()).value();
        }
        if (node instanceof RexLiteral literal) {
            return Constants.of(literal);
        }
        if (node instanceof RexCall call && !(call instanceof RexSubQuery) && !(call instanceof RexOver)) {
            return call(call);
        }
        throw node instanceof RexOver
                ? new Refusal("OVER", "OVER is not supported here. Compute it in the SELECT of a subquery.")
                : new Refusal("SELECT", "This form of subquery or expression is not supported. Write it as a join.");
    }

    /** The value, converted if its kind or scale is not that of the type. */
    public Expression as(RexNode node, RelDataType type) {
        return RexUtil.isNullLiteral(node, true)
                ? Expressions.nullOf(Types.of(type))
                : Conversions.convert(of(node), node.getType(), type);
    }

    RelDataTypeFactory types() {
        return library.rex().getTypeFactory();
    }

    /** A cast by SQL's rules: a decimal rounds halves away from zero, and an integer or a timestamp drops what it cannot hold. */
    public static Expression cast(Expression value, DataType type) {
        return switch (type.kind()) {
            case DECIMAL -> value.cast(type, RoundingMode.HALF_UP);
            case INT32, INT64 -> value.cast(type, RoundingMode.DOWN);
            case TIMESTAMP -> value.cast(type, RoundingMode.FLOOR);
            default -> value.cast(type);
        };
    }

    private Expression call(RexCall call) {
        List<RexNode> operands = call.getOperands();
        return switch (call.getKind()) {
            case AND -> operands.stream().map(this::of).reduce(Expression::and).orElseThrow();
            case OR -> operands.stream().map(this::of).reduce(Expression::or).orElseThrow();
            case NOT -> of(operands.get(0)).not();
            case IS_NULL -> of(operands.get(0)).isNull();
            case IS_NOT_NULL -> of(operands.get(0)).isNotNull();
            case IS_TRUE -> of(operands.get(0)).orElse(Expressions.literal(false));
            case IS_NOT_FALSE -> of(operands.get(0)).orElse(Expressions.literal(true));
            case IS_NOT_TRUE ->
                of(operands.get(0)).orElse(Expressions.literal(false)).not();
            case IS_FALSE ->
                of(operands.get(0)).orElse(Expressions.literal(true)).not();
            case EQUALS -> compare(operands, Expression::eq);
            case NOT_EQUALS -> compare(operands, Expression::ne);
            case LESS_THAN -> compare(operands, Expression::lt);
            case LESS_THAN_OR_EQUAL -> compare(operands, Expression::le);
            case GREATER_THAN -> compare(operands, Expression::gt);
            case GREATER_THAN_OR_EQUAL -> compare(operands, Expression::ge);
            case IS_NOT_DISTINCT_FROM -> compare(operands, Scalars::same);
            case IS_DISTINCT_FROM -> compare(operands, Scalars::same).not();
            case SEARCH -> of(RexUtil.expandSearch(library.rex(), null, call));
            case CASE -> cases(call);
            case COALESCE ->
                operands.stream()
                        .map(operand -> as(operand, call.getType()))
                        .reduce(Expression::orElse)
                        .orElseThrow();
            case CAST -> as(operands.get(0), call.getType());
            case SAFE_CAST -> Conversions.orNull(of(operands.get(0)), as(operands.get(0), call.getType()));
            case PLUS_PREFIX -> of(operands.get(0));
            case MINUS_PREFIX -> of(operands.get(0)).negate();
            case PLUS, MINUS, TIMES, DIVIDE, MOD -> Arithmetic.of(call, this);
            default -> library.scalar(call, this);
        };
    }

    private Expression compare(List<RexNode> operands, BinaryOperator<Expression> comparison) {
        RelDataType common = operands.stream()
                .map(RexNode::getType)
                .filter(SqlTypeUtil::isApproximateNumeric)
                .findFirst()
                .orElse(null);
        List<Expression> sides = operands.stream()
                .map(side -> common == null ? of(side) : as(side, common))
                .toList();
        return comparison.apply(sides.get(0), sides.get(1));
    }

    private static Expression same(Expression left, Expression right) {
        return left.eq(right).orElse(left.isNull().and(right.isNull()));
    }

    private Expression cases(RexCall call) {
        List<RexNode> parts = call.getOperands();
        Case branches = Expressions.when(of(parts.get(0))).then(as(parts.get(1), call.getType()));
        for (int i = 2; i + 1 < parts.size(); i += 2) {
            branches = branches.when(of(parts.get(i))).then(as(parts.get(i + 1), call.getType()));
        }
        return branches.otherwise(as(parts.get(parts.size() - 1), call.getType()));
    }
}
