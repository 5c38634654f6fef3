package dev.tailrace.operators;

import static dev.tailrace.operators.Expressions.coalesce;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Expressions.literal;
import static dev.tailrace.operators.Expressions.nullOf;
import static dev.tailrace.operators.Expressions.when;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LogicTest {
    private static final DataType MAYBE = DataType.BOOLEAN.nullable();
    private static final Expression A = col("a");
    private static final Expression B = col("b");
    private static final Expression C = col("c");

    private final Samples samples = new Samples(2);

    /** An expression with its truth as a number: 0 for false, 1 for NULL and 2 for true. */
    private record Formula(Expression expression, Function<Row, Integer> truth) {}

    @Test
    void randomFormulasFollowThreeValuedLogic() {
        List<Row> rows = samples.rows(100, MAYBE, MAYBE, DataType.BOOLEAN);
        for (int i = 0; i < 30; i++) {
            Formula formula = formula(4);
            Oracle.check(
                    formula.expression(),
                    rows,
                    row -> Arrays.asList(false, null, true).get(formula.truth().apply(row)));
        }
    }

    @Test
    void whatIsNotNeededIsNotEvaluated() {
        Row zero = Samples.cell(DataType.INT64, 0);
        Expression inverse = literal(1).dividedBy(A);
        assertThat(Computed.value(A.ne(0).and(inverse.gt(0)), zero)).isEqualTo(false);
        assertThat(Computed.value(A.eq(0).or(inverse.gt(0)), zero)).isEqualTo(true);
        assertThat(Computed.value(when(A.ne(0)).then(inverse).otherwise(7), zero))
                .hasToString("7.000000");
        assertThat(Computed.value(A.nullIf(1).orElse(inverse), zero)).hasToString("0.000000");
        assertThat(Computed.value(literal(1).dividedBy(A.nullIf(0)), zero)).isNull();
    }

    @Test
    void coalesceGivesTheFirstValueInACommonType() {
        for (int i = 0; i < 25; i++) {
            List<Row> rows = samples.rows(60, samples.exactType().nullable(), samples.exactType(), samples.exactType());
            DataType type = Computed.type(coalesce(A, B, C), rows.get(0).schema());
            Oracle.check(
                    coalesce(A, B, C),
                    rows,
                    row -> Stream.of("a", "b", "c")
                            .map(row::getObject)
                            .filter(Objects::nonNull)
                            .findFirst()
                            .map(value -> Oracle.as(type, Oracle.exact(value)))
                            .orElse(null));
        }
    }

    @Test
    void aCommonTypeHasRoomForEveryValueAndIsNullableOnlyIfItMustBe() {
        Schema schema =
                Samples.schema(DataType.decimal(18, 4).nullable(), DataType.decimal(8, 6), DataType.INT32.nullable());
        assertThat(Computed.type(A.orElse(0), schema)).isEqualTo(DataType.decimal(18, 4));
        assertThat(Computed.type(A.orElse(B), schema)).isEqualTo(DataType.decimal(20, 6));
        assertThat(Computed.type(B.orElse(C), schema)).isEqualTo(DataType.decimal(16, 6));
        assertThat(Computed.type(C.orElse(C), schema)).isEqualTo(DataType.INT32.nullable());
        assertThat(Computed.type(when(A.gt(0)).then(1).otherwise(2), schema)).isEqualTo(DataType.INT64);
        assertThat(Computed.type(when(A.gt(0)).then(literal(0.5)).otherwise(C), schema))
                .isEqualTo(DataType.FLOAT64.nullable());
    }

    @Test
    void theFirstTrueConditionPicksTheValue() {
        Oracle.check(
                when(A).then(C).when(B).then("a literal of several words").otherwise("short"),
                samples.rows(100, MAYBE, MAYBE, DataType.STRING.nullable()),
                row -> Objects.equals(row.getObject("a"), true)
                        ? row.getObject("c")
                        : Objects.equals(row.getObject("b"), true) ? "a literal of several words" : "short");
    }

    @Test
    void nullIfKeepsItsValueUnlessTheOtherEqualsIt() {
        DataType digit = DataType.decimal(1, 0).nullable();
        Oracle.check(
                A.nullIf(B),
                samples.rows(200, digit, digit),
                row -> Objects.equals(row.getObject("a"), row.getObject("b")) ? null : row.getObject("a"));
    }

    @Test
    void aNullInTheListMakesAMissUnknown() {
        Expression in = A.in(literal(1), nullOf(DataType.INT64));
        assertThat(Computed.value(in, Samples.cell(DataType.INT64, 1))).isEqualTo(true);
        assertThat(Computed.value(in, Samples.cell(DataType.INT64, 2))).isNull();
    }

    @Test
    void aNullInsideAnOperandDoesNotLeakOut() {
        Row row = Samples.row(Samples.schema(DataType.INT64.nullable(), DataType.INT64.nullable()), 5, null);
        assertThat(Computed.value(A.plus(B.orElse(1)), row)).isEqualTo(6L);
        assertThat(Computed.value(B.orElse(1).cast(DataType.INT64.nullable()), row))
                .isEqualTo(1L);
    }

    @Test
    void longChainsAndListsStayFlat() {
        Expression chain = A.eq(0);
        for (int i = 1; i < 500; i++) {
            chain = chain.or(A.eq(2L * i));
        }
        List<Row> rows =
                Stream.of(0, 997, 998).map(n -> Samples.cell(DataType.INT64, n)).toList();
        assertThat(Computed.values(chain, rows)).containsExactly(true, false, true);
        assertThat(Computed.values(
                        A.in(LongStream.range(0, 50_000).map(n -> 2 * n).toArray()), rows))
                .containsExactly(true, false, true);
    }

    private Formula formula(int depth) {
        if (depth == 0) {
            String name = samples.oneOf(List.of("a", "b", "c"));
            return new Formula(
                    col(name), row -> Arrays.asList(false, null, true).indexOf(row.getObject(name)));
        }
        Formula left = formula(depth - 1);
        Formula right = formula(samples.random.nextInt(depth));
        Expression x = left.expression();
        Expression y = right.expression();
        Function<Row, Integer> p = left.truth();
        Function<Row, Integer> q = right.truth();
        return switch (samples.random.nextInt(10)) {
            case 0, 1, 2 -> new Formula(x.and(y), row -> Math.min(p.apply(row), q.apply(row)));
            case 3, 4, 5 -> new Formula(x.or(y), row -> Math.max(p.apply(row), q.apply(row)));
            case 6 -> new Formula(x.not(), row -> 2 - p.apply(row));
            case 7 -> new Formula(x.isNull(), row -> p.apply(row) == 1 ? 2 : 0);
            case 8 -> new Formula(x.isNotNull(), row -> p.apply(row) == 1 ? 0 : 2);
            default -> new Formula(x.orElse(y), row -> p.apply(row) == 1 ? q.apply(row) : p.apply(row));
        };
    }
}
