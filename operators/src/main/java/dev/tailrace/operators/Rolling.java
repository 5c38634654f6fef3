package dev.tailrace.operators;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.ordered.Pacing;
import dev.tailrace.operators.internal.rolling.Extent;
import dev.tailrace.operators.internal.rolling.Lag;
import dev.tailrace.operators.internal.rolling.MovingAverage;
import dev.tailrace.operators.internal.rolling.RollingSpec;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/**
 * The frame of {@link GroupedStream#rolling}: which of a key's rows each row is aggregated with. It also makes the columns that
 * follow a key's rows whatever the frame, {@link #lag} and {@link #ema}.
 *
 * <p>Immutable, and safe to share between pipelines and threads.
 */
public final class Rolling {
    private final Extent extent;
    private final boolean byArrival;
    private final long timeToLive;

    private Rolling(Extent extent, boolean byArrival, long timeToLive) {
        this.extent = extent;
        this.byArrival = byArrival;
        this.timeToLive = timeToLive;
    }

    /** The row and up to {@code count - 1} before it: SQL's {@code ROWS count - 1 PRECEDING}. */
    public static Rolling lastRows(int count) {
        if (count < 1) {
            throw new IllegalArgumentException(
                    "A frame of %d rows cannot hold its own row. Give 1 or more.".formatted(count));
        }
        return over(new Extent(count, Extent.ALL, false));
    }

    /**
     * The rows from this long before the row's time up to that time, both ends included: SQL's {@code RANGE}. Rows of equal time
     * share a result. A stream with no event time goes by processing time.
     */
    public static Rolling range(Duration length) {
        return over(new Extent(
                Extent.ALL, Durations.notNegative("A frame's range", length).toNanos(), true));
    }

    /** The row and all before it: SQL's {@code ROWS UNBOUNDED PRECEDING}. */
    public static Rolling allRows() {
        return over(new Extent(Extent.ALL, Extent.ALL, false));
    }

    /** As {@link #allRows}, but rows of equal time share a result: SQL's {@code RANGE UNBOUNDED PRECEDING}. */
    public static Rolling allTime() {
        return over(new Extent(Extent.ALL, Extent.ALL, true));
    }

    /**
     * Gives each result at once, from the rows that have arrived. None is late: one that is behind the watermark or its key's
     * latest row counts as being at that time.
     */
    public Rolling byArrival() {
        return new Rolling(extent, true, timeToLive);
    }

    /** Starts a key afresh once it has had no row for longer than this: in event time, or else in processing time. */
    public Rolling timeToLive(Duration quiet) {
        return new Rolling(
                extent, byArrival, Durations.positive("A time to live", quiet).toNanos());
    }

    /** The column's value in the key's previous row, or NULL in its first. */
    public static Aggregate lag(String column) {
        return lag(Expressions.col(column), 1);
    }

    /** The value as it was this many of the key's rows ago, or NULL if there is no such row. */
    public static Aggregate lag(Expression value, int rows) {
        return lag(value, rows, List.of(Integer.toString(rows)), Expressions::nullOf);
    }

    /** Where there is no such row it gives {@code otherwise}, computed on the row at hand and cast to the value's type. */
    public static Aggregate lag(Expression value, int rows, Expression otherwise) {
        return lag(value, rows, List.of(Integer.toString(rows), otherwise.term().toString()), otherwise::cast);
    }

    /**
     * An exponential moving average, as a float64. It starts at the first value, and each later one takes this share of it. NULL,
     * NaN and infinities are left out.
     */
    public static Aggregate ema(Expression value, double weight) {
        if (!(weight > 0 && weight <= 1)) {
            throw new IllegalArgumentException(
                    "The weight of an ema is %s. Give one above 0 and up to 1.".formatted(weight));
        }
        return new Aggregate(new MovingAverage(weight, 0), value);
    }

    /** The average of all values so far, in which the weight of each halves with every half-life of event time since its row. */
    public static Aggregate ema(Expression value, Duration halfLife) {
        return new Aggregate(
                new MovingAverage(0, Durations.positive("A half-life", halfLife).toNanos()), value);
    }

    RollingSpec bind(RowStream stream, KeySelector key, List<Aggregate> columns) {
        return RollingSpec.of(
                Pacing.of("rolling", stream.shape(), key, byArrival, timeToLive),
                extent,
                columns,
                some -> stream.bind(some.toArray(Aggregate[]::new)));
    }

    private static Rolling over(Extent extent) {
        return new Rolling(extent, false, Times.END);
    }

    private static Aggregate lag(
            Expression value, int rows, List<String> settings, Function<DataType, Expression> otherwise) {
        if (rows < 0) {
            throw new IllegalArgumentException("A lag of %d rows would look ahead. Give 0 or more.".formatted(rows));
        }
        return new Aggregate(
                new Lag(rows, settings, (input, type) -> otherwise.apply(type).bind(input)), value);
    }
}
