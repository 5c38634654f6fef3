package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.avg;
import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.first;
import static dev.tailrace.operators.Aggregates.last;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.min;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Aggregates.vwap;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Expressions.literal;
import static dev.tailrace.operators.Expressions.when;
import static java.math.RoundingMode.CEILING;
import static java.math.RoundingMode.DOWN;
import static java.math.RoundingMode.FLOOR;
import static java.math.RoundingMode.HALF_EVEN;
import static java.math.RoundingMode.HALF_UP;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Every function and aggregate, on its quick and its slow path, with rows on which none of them fails. */
public final class EveryFunction implements Supplier<String> {
    private static final Expression INT = col("a");
    private static final Expression NARROW = col("b");
    private static final Expression WIDE = col("c");
    private static final Expression FLOAT = col("d");
    private static final Expression TEXT = col("e");
    private static final Expression TIME = col("f");

    static final List<Row> ROWS = new Samples(7)
            .rows(
                    200,
                    DataType.INT32,
                    DataType.decimal(18, 4).nullable(),
                    DataType.decimal(30, 18),
                    DataType.FLOAT64,
                    DataType.STRING.nullable(),
                    DataType.timestamp(0));

    /** All the results, as text. */
    @Override
    public String get() {
        return expressions()
                        .map(expression -> Computed.values(expression, ROWS))
                        .toList() + " " + Computed.running(ROWS, aggregates());
    }

    static Stream<Expression> expressions() {
        Expression huge = WIDE.cast(DataType.decimal(38, 0), DOWN);
        return Stream.of(
                INT.plus(1).times(INT).minus(INT.abs()).mod(7).negate(),
                NARROW.plus(WIDE).minus(NARROW.times(INT).mod(1000)).abs(),
                WIDE.times(99).plus(huge),
                WIDE.dividedBy(NARROW.nullIf(0), 10, HALF_EVEN),
                WIDE.mod(NARROW.nullIf(0)).round(2, CEILING),
                INT.dividedBy(3),
                FLOAT.plus(1).times(FLOAT).minus(INT).dividedBy(3).mod(5).round(2, HALF_UP),
                huge.lt(WIDE).or(WIDE.ge(NARROW)).and(FLOAT.between(0, 1).not()).or(TEXT.gt(literal("a long literal"))),
                NARROW.in(1, 2, 3).or(FLOAT.in(0, 1)).or(TEXT.in("a", "a long candidate")),
                when(TEXT.isNull()).then(WIDE).otherwise(NARROW.orElse(0)),
                WIDE.cast(DataType.FLOAT64).cast(DataType.decimal(38, 20), HALF_EVEN),
                WIDE.cast(DataType.STRING).cast(DataType.decimal(38, 2), FLOOR),
                INT.gt(0).cast(DataType.STRING).cast(DataType.BOOLEAN).cast(DataType.INT32),
                TIME.cast(DataType.STRING).cast(DataType.timestamp(3)),
                TEXT.upper().concat(TEXT.lower().trim()).substring(2, 20),
                TEXT.length(),
                TEXT.startsWith("a")
                        .or(TEXT.endsWith("b"))
                        .or(TEXT.contains("é"))
                        .or(TEXT.like("%a_b%")),
                TIME.plus(ofMillis(1)).floor(ofSeconds(1)).minus(TIME),
                TIME.extract(ChronoField.DAY_OF_YEAR, ZoneId.of("Europe/London")));
    }

    static Aggregate[] aggregates() {
        List<Aggregate> all = new ArrayList<>(List.of(count(), count(TEXT)));
        for (Expression value : List.of(INT, NARROW, WIDE, FLOAT, TEXT)) {
            all.addAll(List.of(min(value), max(value), first(value), last(value)));
        }
        for (Expression value : List.of(INT, NARROW, WIDE, FLOAT)) {
            all.addAll(List.of(sum(value), avg(value), vwap(value, value.abs()).as("vwap_" + value)));
        }
        return all.toArray(Aggregate[]::new);
    }
}
