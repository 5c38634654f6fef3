package dev.tailrace.operators;

import static dev.tailrace.operators.Expressions.literal;
import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Cells;
import dev.tailrace.operators.internal.expr.Notation;
import dev.tailrace.operators.internal.expr.Term;
import dev.tailrace.operators.internal.expr.TermHolder;
import dev.tailrace.operators.internal.scalar.Addition;
import dev.tailrace.operators.internal.scalar.Casts;
import dev.tailrace.operators.internal.scalar.Comparison;
import dev.tailrace.operators.internal.scalar.Conditionals;
import dev.tailrace.operators.internal.scalar.Division;
import dev.tailrace.operators.internal.scalar.LikePattern;
import dev.tailrace.operators.internal.scalar.Literals;
import dev.tailrace.operators.internal.scalar.Logic;
import dev.tailrace.operators.internal.scalar.Membership;
import dev.tailrace.operators.internal.scalar.Multiplication;
import dev.tailrace.operators.internal.scalar.Numbers;
import dev.tailrace.operators.internal.scalar.Strings;
import dev.tailrace.operators.internal.scalar.TimeFields;
import dev.tailrace.operators.internal.scalar.Timestamps;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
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
public final class Expression extends TermHolder {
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

    /** A later timestamp. */
    public Expression plus(Duration duration) {
        long nanos = Timestamps.nanos(duration);
        return apply(Notation.postfix("+ " + Durations.format(duration)), call -> Timestamps.shift(call, nanos));
    }

    /** Typed like {@link #plus(Expression)}. Two timestamps give the nanoseconds between them, as an int64. */
    public Expression minus(Expression other) {
        return apply(Notation.infix("-"), Addition::minus, other);
    }

    public Expression minus(long value) {
        return minus(literal(value));
    }

    /** An earlier timestamp. */
    public Expression minus(Duration duration) {
        long nanos = Timestamps.nanos(duration);
        return apply(Notation.postfix("- " + Durations.format(duration)), call -> Timestamps.shift(call, -nanos));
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

    /** Both ends are included. */
    public Expression between(Expression low, Expression high) {
        return ge(low).and(le(high));
    }

    public Expression between(long low, long high) {
        return between(literal(low), literal(high));
    }

    /** Whether this equals one of the candidates, which are tried in order: a chain of {@link #eq} and {@link #or}. */
    public Expression in(Expression first, Expression... others) {
        Expression any = eq(first);
        for (Expression other : others) {
            any = any.or(eq(other));
        }
        return any;
    }

    /** Whether this number is in a list, which may have any length and is searched by halves. */
    public Expression in(long... values) {
        return new Expression(Membership.amongIntegers(term, values));
    }

    /** Whether this string is in a list, which may have any length and is searched by halves. */
    public Expression in(String... values) {
        return new Expression(Membership.amongStrings(term, List.of(values)));
    }

    // Logic and NULL

    /** False if either is false, even if the other is NULL. If this one is false, the other is not evaluated. */
    public Expression and(Expression other) {
        return new Expression(Logic.and(term, other.term));
    }

    /** True if either is true, even if the other is NULL. If this one is true, the other is not evaluated. */
    public Expression or(Expression other) {
        return new Expression(Logic.or(term, other.term));
    }

    /** True for false and false for true. */
    public Expression not() {
        return apply(Notation.function("not"), Logic::not);
    }

    /** Never NULL itself. */
    public Expression isNull() {
        return apply(Notation.postfix("is null"), call -> Logic.testNull(call, true));
    }

    /** Never NULL itself. */
    public Expression isNotNull() {
        return apply(Notation.postfix("is not null"), call -> Logic.testNull(call, false));
    }

    /** This value, or the other where it is NULL: {@link Expressions#coalesce} of the two. */
    public Expression orElse(Expression other) {
        return Expressions.coalesce(this, other);
    }

    public Expression orElse(long value) {
        return orElse(literal(value));
    }

    public Expression orElse(String value) {
        return orElse(literal(value));
    }

    /** NULL where this equals the other, and otherwise this value. */
    public Expression nullIf(Expression other) {
        return new Expression(Conditionals.nullIf(term, other.term));
    }

    public Expression nullIf(long value) {
        return nullIf(literal(value));
    }

    public Expression nullIf(String value) {
        return nullIf(literal(value));
    }

    // Casts

    /**
     * The same value in another type. A value that the type cannot hold exactly fails the job, except that a cast to
     * float64 gives the nearest one. NULL stays NULL.
     *
     * <p>Numbers convert to each other, and to and from booleans as 0 and 1. Timestamps convert to and from int64
     * nanoseconds. All of these convert to and from strings, which allocates for a float64 and for nothing else.
     */
    public Expression cast(DataType type) {
        return apply(Notation.function("cast", type), call -> Casts.cast(call, type, RoundingMode.UNNECESSARY));
    }

    /** A cast to an integer, a decimal or a timestamp that may drop digits. A value that is too large still fails. */
    public Expression cast(DataType type, RoundingMode mode) {
        return apply(Notation.function("cast", type, mode), call -> Casts.cast(call, type, mode));
    }

    // Strings

    /** The number of code points, as an int64. */
    public Expression length() {
        return apply(Notation.function("length"), Strings::length);
    }

    /** Maps each code point by itself, the same way in every locale. */
    public Expression upper() {
        return apply(Notation.function("upper"), call -> Strings.mapCodePoints(call, Character::toUpperCase));
    }

    /** Maps each code point by itself, the same way in every locale. */
    public Expression lower() {
        return apply(Notation.function("lower"), call -> Strings.mapCodePoints(call, Character::toLowerCase));
    }

    /** Drops the spaces at both ends. As in SQL, tabs and line breaks stay. */
    public Expression trim() {
        return apply(Notation.function("trim"), Strings::trim);
    }

    /** The code points from {@code position} on. As in SQL, the first is at 1. */
    public Expression substring(int position) {
        return substring(position, Integer.MAX_VALUE, Notation.function("substring", position));
    }

    /** At most {@code length} code points from {@code position} on. As in SQL, the first is at 1. */
    public Expression substring(int position, int length) {
        return substring(position, length, Notation.function("substring", position, length));
    }

    private Expression substring(int position, int length, Notation notation) {
        if (position < 1 || length < 0) {
            throw new IllegalArgumentException(
                    "Cannot compute %s: positions count from 1, and a length is not negative."
                            .formatted(notation.writer().apply(List.of(term.toString()))));
        }
        return apply(notation, call -> Strings.substring(call, position - 1, length));
    }

    /** This string, and then the other. */
    public Expression concat(Expression other) {
        return apply(Notation.infix("||"), Strings::concat, other);
    }

    public Expression concat(String value) {
        return concat(literal(value));
    }

    public Expression startsWith(Expression prefix) {
        return apply(Notation.function("starts_with"), Strings::startsWith, prefix);
    }

    public Expression startsWith(String prefix) {
        return startsWith(literal(prefix));
    }

    public Expression endsWith(Expression suffix) {
        return apply(Notation.function("ends_with"), Strings::endsWith, suffix);
    }

    public Expression endsWith(String suffix) {
        return endsWith(literal(suffix));
    }

    public Expression contains(Expression part) {
        return apply(Notation.function("contains"), Strings::contains, part);
    }

    public Expression contains(String part) {
        return contains(literal(part));
    }

    /**
     * Whether the whole string fits a pattern, in which {@code %} stands for any run of code points and {@code _} for
     * one. A backslash makes either of them, or another backslash, plain. Case matters.
     */
    public Expression like(String pattern) {
        return apply(Notation.postfix("like " + Literals.quote(pattern)), new LikePattern(pattern)::bind);
    }

    // Time

    /** The latest timestamp at or before this one that is a whole number of steps from the epoch. */
    public Expression floor(Duration step) {
        long nanos = Durations.positive("The step of floor", step).toNanos();
        return apply(Notation.function("floor", Durations.format(step)), call -> Timestamps.floor(call, nanos));
    }

    /** A field of this timestamp in UTC, as an int64 that is numbered as in {@code java.time}: Monday is 1. */
    public Expression extract(ChronoField field) {
        return extract(field, ZoneOffset.UTC);
    }

    /** A field of this timestamp as the calendars and clocks of a zone show it. */
    public Expression extract(ChronoField field, ZoneId zone) {
        return apply(Notation.function("extract", field.name(), zone), call -> TimeFields.extract(call, field, zone));
    }

    @Override
    public String toString() {
        return alias == null ? term.toString() : term + " as " + alias;
    }

    /** For the engine alone: not part of the API. */
    @Override
    protected Term held() {
        return term;
    }

    /** For the engine alone: not part of the API. */
    @Override
    protected TermHolder holding(Term other) {
        return new Expression(other);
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
