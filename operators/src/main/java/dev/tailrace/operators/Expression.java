package dev.tailrace.operators;

import static dev.tailrace.operators.Expressions.literal;
import static java.util.Objects.requireNonNull;

import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Cells;
import dev.tailrace.operators.internal.expr.Notation;
import dev.tailrace.operators.internal.expr.Term;
import dev.tailrace.operators.internal.scalar.Addition;
import dev.tailrace.operators.internal.scalar.Comparison;
import dev.tailrace.operators.internal.scalar.Division;
import dev.tailrace.operators.internal.scalar.Multiplication;
import dev.tailrace.operators.internal.scalar.Numbers;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A value computed from the columns of a row, such as {@code col("price").times(col("qty"))}. {@link Expressions} has
 * the starting points.
 *
 * <p>Names and types are checked when the expression is given to a stream. Evaluating it allocates nothing, except in
 * a cast between float64 and string. NULL follows SQL: unless a method says otherwise, a NULL operand gives NULL.
 *
 * <p>Integers and decimals are exact: an overflow or a division by zero throws an {@link ArithmeticException} that names
 * the expression. No method takes a {@code double}, and a float64 mixes with an int64 or decimal column only after a
 * cast, so money never ends up in floating point by accident. Write {@code gt(decimal("1.5"))}.
 *
 * <p>An expression has at most 200 levels and 10,000 parts. A chain of {@code and} or of {@code or} is one level.
 *
 * <p>Immutable, and safe to share between pipelines and threads.
 */
public final class Expression {
    private final Term term;
    private final @Nullable String column;
    private final @Nullable String alias;

    Expression(Term term) {
        this(term, null, null);
    }

    private Expression(Term term, @Nullable String column, @Nullable String alias) {
        this.term = term;
        this.column = column;
        this.alias = alias;
    }

    /** Names the column that this expression fills. Call it last: an expression built on this one has no name. */
    public Expression as(String name) {
        return new Expression(term, column, requireNonNull(name));
    }

    // Arithmetic

    /** Integers give an int64. Decimals give the larger scale, and one more digit. */
    public Expression plus(Expression other) {
        return apply(Notation.infix("+"), Addition::plus, other);
    }

    public Expression plus(long value) {
        return plus(literal(value));
    }

    /** Typed like {@link #plus(Expression)}. Two timestamps give the nanoseconds between them, as an int64. */
    public Expression minus(Expression other) {
        return apply(Notation.infix("-"), Addition::minus, other);
    }

    public Expression minus(long value) {
        return minus(literal(value));
    }

    /** Integers give an int64. Decimals add their scales, and their digits up to 38. */
    public Expression times(Expression other) {
        return apply(Notation.infix("*"), Multiplication::times, other);
    }

    public Expression times(long value) {
        return times(literal(value));
    }

    /**
     * Integers and decimals give a decimal, so 1 divided by 2 is 0.5. It is rounded {@code HALF_EVEN} to six digits more
     * than this expression has after the point, up to 18 but never fewer than it has.
     */
    public Expression dividedBy(Expression divisor) {
        return apply(Notation.infix("/"), Division::divide, divisor);
    }

    public Expression dividedBy(long divisor) {
        return dividedBy(literal(divisor));
    }

    /** The exact quotient, rounded once to {@code scale} digits after the point. */
    public Expression dividedBy(Expression divisor, int scale, RoundingMode mode) {
        return apply(
                Notation.function("divide", Numbers.checkScale(scale), mode),
                call -> Division.divide(call, scale, mode),
                divisor);
    }

    /** The remainder, which has the sign of this expression, as in Java and SQL. */
    public Expression mod(Expression divisor) {
        return apply(Notation.infix("%"), Division::mod, divisor);
    }

    public Expression mod(long divisor) {
        return mod(literal(divisor));
    }

    public Expression negate() {
        return apply(Notation.function("negate"), Addition::negate);
    }

    public Expression abs() {
        return apply(Notation.function("abs"), Addition::abs);
    }

    /** A decimal with {@code scale} digits after the point. A float64 stays one, and gives the nearest to that. */
    public Expression round(int scale, RoundingMode mode) {
        return apply(
                Notation.function("round", Numbers.checkScale(scale), mode), call -> Division.round(call, scale, mode));
    }

    // Comparison

    /** Exact numbers compare by value at any scale. The two float64 zeros are equal, and NaN equals itself. */
    public Expression eq(Expression other) {
        return compare(Comparison.EQUAL, other);
    }

    public Expression eq(long value) {
        return eq(literal(value));
    }

    /** Compares with a string, not with the column of that name. */
    public Expression eq(String value) {
        return eq(literal(value));
    }

    public Expression ne(Expression other) {
        return compare(Comparison.NOT_EQUAL, other);
    }

    public Expression ne(long value) {
        return ne(literal(value));
    }

    public Expression ne(String value) {
        return ne(literal(value));
    }

    /** Strings go by code point and bytes as unsigned; false is less than true, and NaN is the greatest float64. */
    public Expression lt(Expression other) {
        return compare(Comparison.LESS, other);
    }

    public Expression lt(long value) {
        return lt(literal(value));
    }

    public Expression le(Expression other) {
        return compare(Comparison.AT_MOST, other);
    }

    public Expression le(long value) {
        return le(literal(value));
    }

    public Expression gt(Expression other) {
        return compare(Comparison.GREATER, other);
    }

    public Expression gt(long value) {
        return gt(literal(value));
    }

    public Expression ge(Expression other) {
        return compare(Comparison.AT_LEAST, other);
    }

    public Expression ge(long value) {
        return ge(literal(value));
    }

    @Override
    public String toString() {
        return alias == null ? term.toString() : term + " as " + alias;
    }

    static Expression column(String name) {
        return new Expression(new Term(Notation.word(name), call -> Cells.column(call, name), List.of()), name, null);
    }

    Term term() {
        return term;
    }

    Bound bind(Schema input) {
        return term.bind(input);
    }

    /** The alias, or else the name of a bare column. */
    @Nullable
    String name() {
        return alias != null ? alias : column;
    }

    String outputName() {
        String name = name();
        if (name == null) {
            throw new IllegalArgumentException(
                    "The column computed by %s has no name. Add .as(\"...\") to it.".formatted(term));
        }
        return name;
    }

    /** The input column, if this is nothing but that column, perhaps renamed. */
    @Nullable
    String plainColumn() {
        return column;
    }

    private Expression compare(Comparison comparison, Expression other) {
        return apply(Notation.infix(comparison.symbol()), comparison::bind, other);
    }

    /** An operation on this expression and then the others. */
    Expression apply(Notation notation, Function<Call, Bound> binder, Expression... others) {
        List<Term> operands = new ArrayList<>(List.of(term));
        for (Expression other : others) {
            operands.add(other.term);
        }
        return new Expression(new Term(notation, binder, operands));
    }
}
