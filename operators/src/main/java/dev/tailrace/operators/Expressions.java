package dev.tailrace.operators;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Notation;
import dev.tailrace.operators.internal.scalar.Conditionals;
import dev.tailrace.operators.internal.scalar.Literals;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;

/**
 * The starting points of {@linkplain Expression expressions}, meant to be imported statically.
 *
 * <p>Any thread may call these, and what they give is immutable.
 */
public final class Expressions {
    private Expressions() {}

    /** The value of a column. */
    public static Expression col(String name) {
        return Expression.column(requireNonNull(name));
    }

    /** An int64. */
    public static Expression literal(long value) {
        return new Expression(Literals.of(value));
    }

    /** A float64. It does not mix with int64 or decimal columns; {@link #decimal} does. */
    public static Expression literal(double value) {
        return new Expression(Literals.of(value));
    }

    public static Expression literal(boolean value) {
        return new Expression(Literals.of(value));
    }

    public static Expression literal(String value) {
        return new Expression(Literals.of(value));
    }

    /** A decimal with the digits and scale of the value. */
    public static Expression literal(BigDecimal value) {
        return new Expression(Literals.of(value));
    }

    /** A timestamp. */
    public static Expression literal(Instant value) {
        return new Expression(Literals.of(value));
    }

    /** An exact number, such as {@code decimal("0.5")}. */
    public static Expression decimal(String value) {
        try {
            return literal(new BigDecimal(value));
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(
                    "'%s' is not a decimal. Write digits with an optional sign and point, as in -1234.5."
                            .formatted(value),
                    e);
        }
    }

    /** The NULL of a type. */
    public static Expression nullOf(DataType type) {
        return new Expression(Literals.nullOf(type));
    }

    /** The timestamp of the job's latest clock tick. Ticks are part of the input log, so a replay sees the same ones. */
    public static Expression processingTime() {
        return new Expression(Literals.processingTime());
    }

    /** Starts SQL's CASE: {@code when(col("side").eq("buy")).then(1).otherwise(-1)}. */
    public static Case.When when(Expression condition) {
        return new Case(List.of()).when(condition);
    }

    /**
     * The first value that is not NULL; those after it are not evaluated. Numbers are brought to a type with the most
     * whole digits and the largest scale among them.
     */
    public static Expression coalesce(Expression first, Expression... others) {
        return first.apply(Notation.function("coalesce"), Conditionals::coalesce, others);
    }
}
