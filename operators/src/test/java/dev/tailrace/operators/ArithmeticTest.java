package dev.tailrace.operators;

import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Expressions.decimal;
import static dev.tailrace.operators.Expressions.nullOf;
import static dev.tailrace.operators.Expressions.when;
import static dev.tailrace.operators.Oracle.exact;
import static dev.tailrace.operators.Oracle.within;
import static java.math.RoundingMode.HALF_UP;
import static java.math.RoundingMode.UNNECESSARY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ArithmeticTest {
    private static final int TYPE_PAIRS = 40;
    private static final int ROWS = 150;
    private static final Expression A = col("a");
    private static final Expression B = col("b");

    private final Samples samples = new Samples(1);

    @Test
    void sumsAreExactOrFail() {
        checkExact(A.plus(B), BigDecimal::add);
    }

    @Test
    void differencesAreExactOrFail() {
        checkExact(A.minus(B), BigDecimal::subtract);
    }

    @Test
    void productsAreExactOrFail() {
        checkExact(A.times(B), BigDecimal::multiply);
    }

    @Test
    void remaindersHaveTheSignOfTheDividend() {
        checkExact(A.mod(B), (a, b) -> a.remainder(b).setScale(Math.max(a.scale(), b.scale()), UNNECESSARY));
    }

    @Test
    void signsChangeExactlyOrFail() {
        for (DataType type :
                List.of(DataType.INT32, DataType.INT64, DataType.decimal(18, 4), DataType.decimal(38, 4))) {
            DataType result = type.equals(DataType.INT32) ? DataType.INT64 : type;
            List<Row> rows = samples.rows(ROWS, type.nullable());
            Oracle.checkUnary(A.negate(), rows, Number.class, a -> Oracle.as(result, exact(a).negate()));
            Oracle.checkUnary(A.abs(), rows, Number.class, a -> Oracle.as(result, exact(a).abs()));
        }
    }

    @ParameterizedTest
    @EnumSource(RoundingMode.class)
    void quotientsAreRoundedOnce(RoundingMode mode) {
        Samples seeded = new Samples(mode.name().hashCode());
        for (int i = 0; i < 8; i++) {
            int scale = seeded.oneOf(List.of(0, 1, 4, seeded.random.nextInt(39)));
            Oracle.checkBinary(
                    A.dividedBy(B, scale, mode),
                    seeded.rows(2 * ROWS, seeded.exactType(), seeded.exactType()),
                    Number.class,
                    (a, b) -> within(38, exact(a).divide(exact(b), scale, mode)));
        }
    }

    @Test
    void aQuotientHasSixMoreDigitsByDefaultAndHalvesGoToEven() {
        assertThat(Computed.value(A.dividedBy(2), Samples.cell(DataType.INT64, 1)))
                .hasToString("0.500000");
        assertThat(Computed.value(A.dividedBy(2_000_000), Samples.cell(DataType.INT64, 5)))
                .hasToString("0.000002");
        assertThat(Stream.of(4, 15, 30)
                        .map(scale -> Computed.type(A.dividedBy(3), Samples.schema(DataType.decimal(38, scale)))
                                .scale()))
                .containsExactly(10, 18, 30);
    }

    @Test
    void roundingFollowsTheMode() {
        for (int i = 0; i < TYPE_PAIRS; i++) {
            int scale = samples.oneOf(List.of(0, 1, samples.random.nextInt(39)));
            RoundingMode mode = samples.mode();
            Oracle.checkUnary(
                    A.round(scale, mode),
                    samples.rows(ROWS, samples.exactType()),
                    Number.class,
                    a -> within(38, exact(a).setScale(scale, mode)));
        }
    }

    @Test
    void aRoundedFloatIsTheNearestToItsRoundedValue() {
        for (int scale : new int[] {0, 2, 20, 38}) {
            Oracle.checkUnary(
                    A.round(scale, HALF_UP).plus(0),
                    samples.rows(ROWS, DataType.FLOAT64),
                    Double.class,
                    a -> Double.isFinite(a)
                            ? Double.valueOf(
                                    new BigDecimal(a).setScale(scale, HALF_UP).toString())
                            : a);
        }
    }

    @Test
    void floatsFollowIeee754() {
        List<Row> rows = samples.rows(ROWS, DataType.FLOAT64, DataType.FLOAT64.nullable());
        Oracle.checkBinary(A.plus(B), rows, Double.class, (a, b) -> a + b);
        Oracle.checkBinary(A.minus(B), rows, Double.class, (a, b) -> a - b);
        Oracle.checkBinary(A.times(B), rows, Double.class, (a, b) -> a * b);
        Oracle.checkBinary(A.dividedBy(B), rows, Double.class, (a, b) -> a / b);
        Oracle.checkBinary(A.mod(B), rows, Double.class, (a, b) -> a % b);
        Oracle.checkBinary(A.negate().times(B.abs()), rows, Double.class, (a, b) -> -a * Math.abs(b));
        Oracle.checkUnary(A.times(decimal("0.1")).plus(3), rows, Double.class, a -> a * 0.1 + 3);
    }

    @Test
    void anIntegerLiteralCountsOnlyItsOwnDigits() {
        Schema schema = Samples.schema(DataType.decimal(9, 4));
        assertThat(Computed.type(A.times(10_000), schema)).isEqualTo(DataType.decimal(14, 4));
        assertThat(Computed.type(A.minus(1), schema)).isEqualTo(DataType.decimal(10, 4));
        for (long value : new long[] {0, -1, 9, 99_999, -100_000, Long.MIN_VALUE, Long.MAX_VALUE}) {
            BigDecimal n = BigDecimal.valueOf(value);
            Oracle.checkUnary(
                    A.minus(value).plus(A.times(value)),
                    samples.rows(ROWS, DataType.decimal(9, 4)),
                    BigDecimal.class,
                    a -> a.subtract(n).add(a.multiply(n)));
        }
    }

    @Test
    void exactNumbersCompareByValueAtAnyScale() {
        for (int i = 0; i < TYPE_PAIRS; i++) {
            List<Row> rows = samples.rows(ROWS, samples.exactType(), samples.exactType());
            Oracle.checkBinary(order(), rows, Number.class, (a, b) -> (long) exact(a).compareTo(exact(b)));
        }
    }

    @Test
    void theSixComparisonsAgreeWithTheOrder() {
        List<Row> rows = samples.rows(
                ROWS, DataType.decimal(1, 0), DataType.decimal(1, 0).nullable());
        Oracle.checkBinary(A.eq(B), rows, BigDecimal.class, (a, b) -> a.compareTo(b) == 0);
        Oracle.checkBinary(A.ne(B), rows, BigDecimal.class, (a, b) -> a.compareTo(b) != 0);
        Oracle.checkBinary(A.lt(B), rows, BigDecimal.class, (a, b) -> a.compareTo(b) < 0);
        Oracle.checkBinary(A.le(B), rows, BigDecimal.class, (a, b) -> a.compareTo(b) <= 0);
        Oracle.checkBinary(A.gt(B), rows, BigDecimal.class, (a, b) -> a.compareTo(b) > 0);
        Oracle.checkBinary(A.ge(B), rows, BigDecimal.class, (a, b) -> a.compareTo(b) >= 0);
        Oracle.checkUnary(A.between(-1, 4), rows, BigDecimal.class, a -> a.intValue() >= -1 && a.intValue() <= 4);
    }

    @Test
    void floatsHaveOneZeroAndNanIsTheGreatest() {
        Oracle.checkBinary(order(), samples.rows(2_000, DataType.FLOAT64, DataType.FLOAT64), Double.class, (a, b) ->
                (long) Double.compare(a + 0.0, b + 0.0));
    }

    @Test
    void aListOfIntegersMatchesNumbersOfAnyType() {
        long[] list = {10, 0, -3, 1, Long.MAX_VALUE, Long.MIN_VALUE};
        for (int i = 0; i < 20; i++) {
            Oracle.checkUnary(
                    A.in(list),
                    samples.rows(ROWS, samples.exactType()),
                    Number.class,
                    a -> Arrays.stream(list).anyMatch(n -> exact(a).compareTo(BigDecimal.valueOf(n)) == 0));
        }
        Oracle.checkUnary(A.in(5, 0), samples.rows(ROWS, DataType.FLOAT64), Double.class, a -> a == 0 || a == 5);
    }

    /** -1, 0 or 1. */
    static Expression order() {
        return when(A.lt(B))
                .then(-1)
                .when(A.eq(B))
                .then(0)
                .when(A.gt(B))
                .then(1)
                .otherwise(nullOf(DataType.INT64));
    }

    private void checkExact(Expression expression, BinaryOperator<BigDecimal> answer) {
        for (int i = 0; i < TYPE_PAIRS; i++) {
            DataType left = samples.exactType();
            DataType right = samples.exactType();
            if (answer.apply(BigDecimal.valueOf(1, left.scale()), BigDecimal.valueOf(1, right.scale()))
                            .scale()
                    > 38) {
                continue;
            }
            boolean integers = left.kind() != DataType.Kind.DECIMAL && right.kind() != DataType.Kind.DECIMAL;
            List<Row> rows = samples.rows(ROWS, left, right);
            Oracle.checkBinary(expression, rows, Number.class, (a, b) -> {
                BigDecimal result = answer.apply(exact(a), exact(b));
                return integers ? Oracle.as(DataType.INT64, result) : within(38, result);
            });
        }
    }
}
