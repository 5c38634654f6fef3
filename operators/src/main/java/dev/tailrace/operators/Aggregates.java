package dev.tailrace.operators;

import static dev.tailrace.operators.Expressions.col;

import dev.tailrace.operators.internal.aggregate.BuiltIn;

/**
 * The aggregate functions, meant to be imported statically. None allocates as it runs.
 *
 * <p>As in SQL, they pass over NULL, and all but {@code count} give NULL if they saw nothing else. Without {@link
 * Aggregate#as}, a result is named after its function and column, as in {@code sum_qty}, or after the function alone if
 * there is no single column.
 *
 * <p>Any thread may call these, and what they give is immutable.
 */
public final class Aggregates {
    private Aggregates() {}

    /** The number of rows, as an int64. */
    public static Aggregate count() {
        return new Aggregate(BuiltIn.COUNT);
    }

    public static Aggregate count(String column) {
        return count(col(column));
    }

    /** The number of values that are not NULL. */
    public static Aggregate count(Expression value) {
        return new Aggregate(BuiltIn.COUNT, value);
    }

    public static Aggregate sum(String column) {
        return sum(col(column));
    }

    /** An int64 for integers, and a decimal of 38 digits for decimals. The row that overflows either fails the job. */
    public static Aggregate sum(Expression value) {
        return new Aggregate(BuiltIn.SUM, value);
    }

    public static Aggregate min(String column) {
        return min(col(column));
    }

    /** The least value of any type, in the order of {@link Expression#lt}. */
    public static Aggregate min(Expression value) {
        return new Aggregate(BuiltIn.MIN, value);
    }

    public static Aggregate max(String column) {
        return max(col(column));
    }

    /** The greatest value of any type, in the order of {@link Expression#lt}. */
    public static Aggregate max(Expression value) {
        return new Aggregate(BuiltIn.MAX, value);
    }

    public static Aggregate avg(String column) {
        return avg(col(column));
    }

    /** The mean. For integers and decimals it is a decimal, {@linkplain Aggregate#rounded rounded} once. */
    public static Aggregate avg(Expression value) {
        return new Aggregate(BuiltIn.AVG, value);
    }

    public static Aggregate first(String column) {
        return first(col(column));
    }

    /** The value with the earliest event time. On a tie, or with no event time, the one that arrived first. */
    public static Aggregate first(Expression value) {
        return new Aggregate(BuiltIn.FIRST, value);
    }

    public static Aggregate last(String column) {
        return last(col(column));
    }

    /** The value with the latest event time. On a tie, or with no event time, the one that arrived last. */
    public static Aggregate last(Expression value) {
        return new Aggregate(BuiltIn.LAST, value);
    }

    public static Aggregate vwap(String price, String quantity) {
        return vwap(col(price), col(quantity));
    }

    /**
     * The average price, weighted by quantity, or NULL if the quantities add up to zero. For integers and decimals it is
     * a decimal, {@linkplain Aggregate#rounded rounded} once, from totals that no input can overflow.
     */
    public static Aggregate vwap(Expression price, Expression quantity) {
        return new Aggregate(BuiltIn.VWAP, price, quantity);
    }

    /** Five aggregates: {@code open}, {@code high}, {@code low}, {@code close} and {@code volume}. See also {@link Bars}. */
    public static Aggregate[] ohlcv(String price, String quantity) {
        return new Aggregate[] {
            first(price).as("open"),
            max(price).as("high"),
            min(price).as("low"),
            last(price).as("close"),
            sum(quantity).as("volume")
        };
    }

    public static Aggregate countDistinct(String column) {
        return countDistinct(col(column));
    }

    /** The exact number of distinct values of any type. Each group keeps them all. */
    public static Aggregate countDistinct(Expression value) {
        return count(value).distinct();
    }

    public static Aggregate variance(String column) {
        return variance(col(column));
    }

    /** The sample variance, as a float64. It is NULL for fewer than two values. */
    public static Aggregate variance(Expression value) {
        return new Aggregate(BuiltIn.VARIANCE, value);
    }

    public static Aggregate variancePop(String column) {
        return variancePop(col(column));
    }

    /** The population variance, as a float64. */
    public static Aggregate variancePop(Expression value) {
        return new Aggregate(BuiltIn.VARIANCE_POP, value);
    }

    public static Aggregate stddev(String column) {
        return stddev(col(column));
    }

    /** The sample standard deviation, as a float64. It is NULL for fewer than two values. */
    public static Aggregate stddev(Expression value) {
        return new Aggregate(BuiltIn.STDDEV, value);
    }

    public static Aggregate stddevPop(String column) {
        return stddevPop(col(column));
    }

    /** The population standard deviation, as a float64. */
    public static Aggregate stddevPop(Expression value) {
        return new Aggregate(BuiltIn.STDDEV_POP, value);
    }
}
