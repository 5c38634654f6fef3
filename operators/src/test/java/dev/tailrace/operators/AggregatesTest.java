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
import static dev.tailrace.operators.Oracle.exact;
import static dev.tailrace.operators.Oracle.within;
import static java.math.RoundingMode.FLOOR;
import static java.math.RoundingMode.HALF_EVEN;
import static java.math.RoundingMode.UP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AggregatesTest {
    private static final Schema TRADE =
            Schema.builder().decimal("price", 2).int64("qty").build();
    private static final int TYPES = 30;
    private static final int ROWS = 40;

    private final Samples samples = new Samples(6);

    @Test
    void makesABarWithDefaultNames() {
        List<Row> trades = List.of(trade("10.50", 100), trade("11.25", 200), trade("9.75", 50), trade("10.00", 1));

        List<Row> bars = Computed.running(
                trades,
                first("price"),
                max("price"),
                min("price"),
                last("price"),
                sum("qty"),
                sum(col("price").times(col("qty"))).as("notional"),
                vwap("price", "qty"),
                avg("qty"),
                count());

        assertThat(bars.get(3))
                .hasToString("{first_price=10.50, max_price=11.25, min_price=9.75, last_price=10.00, sum_qty=351, "
                        + "notional=3797.50, vwap=10.81908832, avg_qty=87.750000, count=4}");
    }

    @Test
    void sumsAreExactOrFailAtTheRowThatOverflows() {
        for (int i = 0; i < TYPES; i++) {
            DataType type = samples.exactType();
            DataType result =
                    type.kind() == DataType.Kind.DECIMAL ? DataType.decimal(38, type.scale()) : DataType.INT64;
            checkValues(sum("a"), samples.rows(ROWS, type), values -> Oracle.as(result, total(values.stream())));
        }
    }

    @Test
    void averagesAreRoundedOnce() {
        for (int i = 0; i < TYPES; i++) {
            DataType type = samples.exactType();
            int scale = samples.random.nextInt(Math.min(38, type.scale() + 4));
            RoundingMode mode = samples.mode();
            checkValues(
                    avg("a").rounded(scale, mode),
                    samples.rows(ROWS, type),
                    values ->
                            within(38, total(values.stream()).divide(BigDecimal.valueOf(values.size()), scale, mode)));
        }
    }

    @Test
    void vwapIsExactForAnyTypes() {
        for (int i = 0; i < 2 * TYPES; i++) {
            DataType price = samples.exactType();
            int scale = samples.random.nextInt(Math.min(38, price.scale() + 4));
            checkVwap(samples.rows(ROWS, price, samples.exactType()), scale, samples.mode());
        }
    }

    @Test
    void vwapHoldsManyOfTheLargestProducts() {
        DataType widest = DataType.decimal(38, 18);
        BigDecimal most = new BigDecimal("9".repeat(38)).movePointLeft(18);
        checkVwap(
                Collections.nCopies(100, Samples.row(Samples.schema(widest, widest), most.negate(), most)),
                10,
                HALF_EVEN);
        Schema words = Samples.schema(DataType.INT64, DataType.INT64);
        checkVwap(Collections.nCopies(100, Samples.row(words, Long.MIN_VALUE, Long.MIN_VALUE)), 0, FLOOR);
    }

    @Test
    void vwapIsNullWhileTheVolumeIsZero() {
        List<Row> trades = List.of(trade("10.00", 0), trade("10.00", 5), trade("12.00", -5), trade("11.00", 2));
        assertThat(Computed.running(trades, vwap("price", "qty").rounded(1, FLOOR)))
                .map(Row::toString)
                .containsExactly("{vwap=null}", "{vwap=10.0}", "{vwap=null}", "{vwap=6.0}");
    }

    @Test
    void floatsAreAddedInLogOrder() {
        Schema schema = Samples.schema(DataType.FLOAT64.nullable(), DataType.INT64);
        List<Row> rows =
                List.of(Samples.row(schema, null, 9), Samples.row(schema, 1.5, 0), Samples.row(schema, 2.5, 4));
        assertThat(Computed.running(rows, sum("a"), avg("a"), vwap("a", "b"), count("a")))
                .map(Row::toString)
                .containsExactly(
                        "{sum_a=null, avg_a=null, vwap=null, count_a=0}",
                        "{sum_a=1.5, avg_a=1.5, vwap=null, count_a=1}",
                        "{sum_a=4.0, avg_a=2.0, vwap=2.5, count_a=2}");
    }

    @ParameterizedTest
    @MethodSource("everyType")
    void extremesWorkForEveryType(DataType type) {
        List<Row> rows = samples.rows(ROWS, type);
        checkValues(
                min("a"),
                rows,
                values -> values.stream()
                        .reduce(BinaryOperator.minBy(AggregatesTest::order))
                        .orElseThrow());
        checkValues(
                max("a"),
                rows,
                values -> values.stream()
                        .reduce(BinaryOperator.maxBy(AggregatesTest::order))
                        .orElseThrow());
    }

    @ParameterizedTest
    @MethodSource("everyType")
    void firstAndLastGoByEventTimeThenByArrival(DataType type) {
        Schema schema = Schema.builder().column("a", type).timestamp("ts").build();
        List<Row> rows = IntStream.range(0, ROWS)
                .mapToObj(i ->
                        Samples.row(schema, samples.value(type), samples.random.nextLong(-1 - i / 8, 1 + i / 8) << 60))
                .toList();
        Function<List<Row>, Stream<Object>> inTimeOrder =
                seen -> present(seen.stream().sorted(Comparator.comparing(row -> (Instant) row.getObject("ts"))));
        check(first("a"), rows, seen -> inTimeOrder.apply(seen).findFirst().orElse(null));
        check(
                last("a"),
                rows,
                seen -> inTimeOrder
                        .apply(seen)
                        .reduce((earlier, later) -> later)
                        .orElse(null));
    }

    @Test
    void firstAndLastBreakTiesAtTheEndsOfTime() {
        Schema schema = Schema.builder().int64("a").timestamp("ts").build();
        for (long time : new long[] {Long.MIN_VALUE, Long.MAX_VALUE}) {
            List<Row> rows = List.of(Samples.row(schema, 1, time), Samples.row(schema, 2, time));
            assertThat(Computed.running(rows, first("a"), last("a")).get(1)).hasToString("{first_a=1, last_a=2}");
        }
    }

    @Test
    void withoutEventTimeFirstAndLastGoByArrival() {
        List<Row> rows = samples.rows(ROWS, DataType.STRING.nullable());
        checkValues(first("a"), rows, values -> values.get(0));
        checkValues(last("a"), rows, values -> values.get(values.size() - 1));
    }

    @Test
    void eachAggregateKeepsItsOwnLongText() {
        List<Row> rows = Stream.of("m", "z", "a", "k")
                .map(letter -> Samples.cell(DataType.STRING, letter.repeat(9)))
                .toList();
        assertThat(Computed.running(rows, first("a"), max("a"), min("a"), last("a"))
                        .get(3))
                .hasToString("{first_a=mmmmmmmmm, max_a=zzzzzzzzz, min_a=aaaaaaaaa, last_a=kkkkkkkkk}");
    }

    @Test
    void aResultIsNullableOnlyIfItCanBeNull() {
        Schema input = Samples.schema(DataType.INT32, DataType.decimal(9, 2).nullable());
        assertThat(Computed.schema(
                        input, sum("a"), min("a"), avg("a"), count("b"), sum("b"), last("b"), vwap("a", "a")))
                .hasToString(
                        "(sum_a int64, min_a int32, avg_a decimal(38, 6), count_b int64, sum_b nullable decimal(38, 2), "
                                + "last_b nullable decimal(9, 2), vwap nullable decimal(38, 6))");
    }

    @Test
    void anOverflowNamesTheColumn() {
        List<Row> trades = List.of(trade("1.00", Long.MAX_VALUE), trade("1.00", 1));
        assertThatThrownBy(() -> Computed.running(trades, sum("qty").as("volume")))
                .isInstanceOf(ArithmeticException.class)
                .hasMessageStartingWith("Cannot compute column 'volume', sum(qty): the result does not fit int64.");
    }

    @Test
    void mistakesAreRefusedWithACure() {
        Schema input = Samples.schema(DataType.STRING, DataType.FLOAT64, DataType.INT64);
        assertThatThrownBy(() -> Computed.schema(input, sum("a")))
                .hasMessageContaining("sum(a): it takes numbers, but a is string");
        assertThatThrownBy(() -> Computed.schema(input, avg("b").rounded(2, UP)))
                .hasMessageContaining("leave out rounded");
        assertThatThrownBy(() -> Computed.schema(input, vwap("c", "b"))).hasMessageContaining("an exact quantity");
        assertThatThrownBy(() -> Computed.schema(input, count(), count()))
                .hasMessageContaining("already has a column 'count'");
        assertThatThrownBy(() -> sum("c").rounded(2, UP)).hasMessageContaining("Only avg and vwap");
        assertThatThrownBy(() -> avg("c").rounded(-1, UP)).hasMessageContaining("from 0 to 38");
    }

    static Stream<DataType> everyType() {
        return Stream.of(
                        DataType.BOOLEAN,
                        DataType.INT32,
                        DataType.INT64,
                        DataType.FLOAT64,
                        DataType.decimal(18, 4),
                        DataType.decimal(38, 18),
                        DataType.TIMESTAMP,
                        DataType.STRING,
                        DataType.BYTES)
                .flatMap(type -> Stream.of(type, type.nullable()));
    }

    private static void checkVwap(List<Row> rows, int scale, RoundingMode mode) {
        check(vwap("a", "b").rounded(scale, mode), rows, seen -> {
            List<Row> both = seen.stream()
                    .filter(row -> row.getObject("a") != null && row.getObject("b") != null)
                    .toList();
            BigDecimal volume = total(both.stream().map(row -> row.getObject("b")));
            BigDecimal notional =
                    total(both.stream().map(row -> exact(row.getObject("a")).multiply(exact(row.getObject("b")))));
            return volume.signum() == 0 ? null : within(38, notional.divide(volume, scale, mode));
        });
    }

    /** For an aggregate of the values of column a that are not NULL, which is NULL while there are none. */
    private static void checkValues(Aggregate aggregate, List<Row> rows, Function<List<Object>, Object> answer) {
        check(aggregate, rows, seen -> {
            List<Object> values = present(seen.stream()).toList();
            return values.isEmpty() ? null : answer.apply(values);
        });
    }

    /** Compares the result after each row, up to the first whose answer throws. That row must fail. */
    private static void check(Aggregate aggregate, List<Row> rows, Function<List<Row>, Object> answer) {
        List<Object> expected = new ArrayList<>();
        try {
            while (expected.size() < rows.size()) {
                expected.add(answer.apply(rows.subList(0, expected.size() + 1)));
            }
        } catch (ArithmeticException e) {
            assertThatThrownBy(() -> Computed.running(rows.subList(0, expected.size() + 1), aggregate.as("x")))
                    .isInstanceOf(ArithmeticException.class)
                    .hasMessageContaining("column 'x'");
        }
        if (!expected.isEmpty()) {
            assertThat(Computed.running(rows.subList(0, expected.size()), aggregate.as("x")))
                    .as("%s on %s", aggregate, rows.get(0).schema())
                    .map(row -> row.getObject("x"))
                    .containsExactlyElementsOf(expected);
        }
    }

    private static Stream<Object> present(Stream<Row> rows) {
        return rows.map(row -> row.getObject("a")).filter(Objects::nonNull);
    }

    private static BigDecimal total(Stream<?> numbers) {
        return numbers.map(Oracle::exact).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    static int order(Object left, Object right) {
        if (left instanceof Boolean flag) {
            return flag.compareTo((Boolean) right);
        } else if (left instanceof Double number) {
            return Double.compare(number + 0.0, (Double) right + 0.0);
        } else if (left instanceof Instant time) {
            return time.compareTo((Instant) right);
        } else if (left instanceof String text) {
            return order(text.getBytes(UTF_8), ((String) right).getBytes(UTF_8));
        } else if (left instanceof byte[] bytes) {
            return Arrays.compareUnsigned(bytes, (byte[]) right);
        }
        return exact(left).compareTo(exact(right));
    }

    private static Row trade(String price, long qty) {
        return Samples.row(TRADE, new BigDecimal(price), qty);
    }
}
