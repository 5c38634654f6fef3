package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.avg;
import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.first;
import static dev.tailrace.operators.Aggregates.last;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.stddev;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Aggregates.variance;
import static dev.tailrace.operators.Aggregates.vwap;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Expressions.literal;
import static dev.tailrace.operators.Expressions.processingTime;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.aggregate.Demands;
import dev.tailrace.operators.internal.expr.Types;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccumulatorsTest {
    private static final Demands APPENDS = new Demands(true, false, true, true);
    private static final Demands RETRACTS = new Demands(true, true, true, true);
    private static final int STEPS = 150;
    private static final int MOST_ROWS = 24;

    private final Samples samples = new Samples(14);

    @ParameterizedTest
    @MethodSource("dev.tailrace.operators.AggregatesTest#everyType")
    void addingMergingAndClearingMatchABatch(DataType type) {
        checkAgainstBatch(type, APPENDS);
    }

    @ParameterizedTest
    @MethodSource("dev.tailrace.operators.AggregatesTest#everyType")
    void retractingTooMatchesABatch(DataType type) {
        checkAgainstBatch(type, RETRACTS);
    }

    @ParameterizedTest
    @ValueSource(
            doubles = {
                Double.NaN,
                Double.POSITIVE_INFINITY,
                Double.NEGATIVE_INFINITY,
                1e17,
                -Double.MAX_VALUE,
                Double.MIN_VALUE
            })
    void aWithdrawnFloatLeavesNoTrace(double outlier) {
        Accumulators groups = new Accumulators(
                Samples.schema(DataType.FLOAT64), RETRACTS, sum("a"), avg("a"), vwap("a", "a"), stddev("a"));
        DoubleStream.of(outlier, 1, 2, 3, 3, 3).forEach(value -> groups.add(0, Samples.cell(DataType.FLOAT64, value)));
        DoubleStream.of(outlier, 1, 2).forEach(value -> groups.retract(0, Samples.cell(DataType.FLOAT64, value)));

        assertThat(groups.result(0)).hasToString("{sum_a=9.0, avg_a=3.0, vwap=3.0, stddev_a=0.0}");
    }

    @ParameterizedTest
    @ValueSource(doubles = {3, 0.1, -1e300})
    void equalFloatsHaveNoSpread(double value) {
        Accumulators groups = new Accumulators(Samples.schema(DataType.FLOAT64), APPENDS, stddev("a"));
        IntStream.of(0, 0, 0, 1, 1).forEach(group -> groups.add(group, Samples.cell(DataType.FLOAT64, value)));
        groups.merge(0, 1);

        assertThat(groups.result(0)).hasToString("{stddev_a=0.0}");
    }

    @Test
    void aLargeOffsetDoesNotHideTheSpread() {
        List<Row> rows = LongStream.of(4, 7, 13, 16)
                .mapToObj(n -> Samples.row(
                        Samples.schema(DataType.FLOAT64, DataType.INT64), 1e12 + (double) n, Long.MAX_VALUE - n))
                .toList();

        assertThat(Computed.running(rows, variance("a"), variance("b")).get(3))
                .hasToString("{variance_a=30.0, variance_b=30.0}");
    }

    @Test
    void aSumMayOverflowBetweenTheHalvesOfAnUpdate() {
        Accumulators groups = new Accumulators(Samples.schema(DataType.INT64), RETRACTS, sum("a"));
        LongStream.of(-5, Long.MAX_VALUE, 3).forEach(value -> groups.add(0, Samples.cell(DataType.INT64, value)));
        groups.retract(0, Samples.cell(DataType.INT64, -5L));
        groups.add(0, Samples.cell(DataType.INT64, -4L));

        assertThat(groups.result(0).getObject("sum_a")).isEqualTo(Long.MAX_VALUE - 1);
    }

    @ParameterizedTest
    @MethodSource("dev.tailrace.operators.AggregatesTest#everyType")
    void withdrawingStrangersNeverBreaksAGroup(DataType type) {
        List<BatchAnswers.Question> questions = BatchAnswers.of(type, false, true);
        List<Row> rows = rows(type, RETRACTS);
        Accumulators groups = new Accumulators(rows.get(0).schema(), RETRACTS, BatchAnswers.named(questions));
        Row empty = groups.result(0).copy();

        rows.forEach(row -> groups.retract(0, row));
        assertThat(groups.result(0)).isEqualTo(empty);

        rows.subList(0, 5).forEach(row -> groups.add(0, row));
        rows.subList(5, rows.size()).forEach(row -> groups.retract(0, row));
        rows.forEach(row -> groups.retract(0, row));
        assertThat(groups.result(0)).isEqualTo(empty);
        assertThat(groups.entries()).isZero();
    }

    @Test
    void firstAndLastTellRowsApartByAllTheirColumns() {
        Schema schema = Samples.schema(DataType.INT64, DataType.STRING);
        Accumulators groups = new Accumulators(schema, RETRACTS, first("a"), last("a"));
        groups.add(0, Samples.row(schema, 1L, "the earliest"));
        groups.add(0, Samples.row(schema, 2L, "the middle"));
        groups.add(0, Samples.row(schema, 1L, "the latest"));
        groups.retract(0, Samples.row(schema, 2L, "a stranger"));
        groups.retract(0, Samples.row(schema, 1L, "the earliest"));

        assertThat(groups.result(0)).hasToString("{first_a=2, last_a=1}");
    }

    @Test
    void aFilterKeepsItsRowsFromTheArguments() {
        List<Row> rows = LongStream.of(0, 4)
                .mapToObj(n -> Samples.cell(DataType.INT64, n))
                .toList();

        assertThat(Computed.running(rows, sum(literal(10).mod(col("a"))).filter(col("a").gt(0))))
                .map(Row::toString)
                .containsExactly("{sum=null}", "{sum=2}");
    }

    @Test
    void meaninglessAggregatesAreRefusedWithTheCure() {
        Schema schema = Samples.schema(DataType.STRING, DataType.INT64);
        assertThatThrownBy(() ->
                        new Accumulators(schema, RETRACTS, UserAggregates.ends().of("a")))
                .hasMessageContainingAll("ends(a)", "updating", "Give it a retract function");
        assertThatThrownBy(() -> new Accumulators(schema, RETRACTS, max(processingTime())))
                .hasMessageContaining("Read the clock into a column");
        assertThatThrownBy(() -> Computed.schema(schema, UserAggregates.cubes().of("b")))
                .hasMessageContainingAll("'n' is int32", "b is int64", "Cast it");
        assertThatThrownBy(() -> UserAggregates.cubes().of("a", "b")).hasMessageContaining("takes [n]");
        assertThatThrownBy(() -> UserAggregate.builder(
                                "idle", UserAggregates.NUMBER, UserAggregates.TOTAL, UserAggregates.TOTAL)
                        .build())
                .hasMessageContaining("Call add(...)");
        assertThatThrownBy(() -> Computed.schema(schema, count().filter(col("b"))))
                .hasMessageContaining("a condition as its filter");
        assertThatThrownBy(() -> Computed.schema(schema, stddev("a"))).hasMessageContaining("takes numbers");
        assertThatThrownBy(() -> first("a").distinct()).hasMessageContaining("no distinct form");
        assertThatThrownBy(() -> count().distinct()).hasMessageContaining("no distinct form");
    }

    @Test
    void whatChangesTheMeaningOfStateChangesItsLayout() {
        Schema schema = Samples.schema(DataType.INT64);
        assertThat(Stream.of(APPENDS, RETRACTS)
                        .flatMap(demands -> Stream.of(
                                        sum("a"),
                                        sum("a").distinct(),
                                        sum("a").filter(col("a").gt(0)),
                                        sum("a").filter(col("a").gt(1)))
                                .map(aggregate -> new Accumulators(schema, demands, aggregate).aggregation.layout())))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void warmAggregatesAllocateNothing(boolean texts) {
        DataType type = texts ? DataType.STRING : DataType.FLOAT64;
        Row[] rows = rows(type, RETRACTS).toArray(Row[]::new);
        Accumulators groups =
                new Accumulators(rows[0].schema(), RETRACTS, BatchAnswers.named(BatchAnswers.of(type, true, true)));
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        int cleanRounds = 0;
        for (int round = 0; round < 300 && cleanRounds < 3; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (Row row : rows) {
                groups.add(0, row);
            }
            groups.merge(1, 0);
            for (Row row : rows) {
                groups.retract(0, row);
                groups.result(0);
            }
            groups.clear(1);
            cleanRounds = threads.getCurrentThreadAllocatedBytes() == before ? cleanRounds + 1 : 0;
        }
        assertThat(cleanRounds).as("rounds in a row with 0 bytes").isEqualTo(3);
    }

    private void checkAgainstBatch(DataType type, Demands demands) {
        // On append-only input, a sum that overflows fails as the row is added.
        boolean sumsCanBeAsked = demands.retracts() || (type.kind() != DataType.Kind.INT64 && !Types.isWide(type));
        List<Row> rows = rows(type, demands);
        for (BatchAnswers.Question question : BatchAnswers.of(type, sumsCanBeAsked, demands.retracts())) {
            Accumulators groups = new Accumulators(
                    rows.get(0).schema(), demands, question.aggregate().as("x"));
            List<List<Row>> model = Stream.<List<Row>>generate(ArrayList::new)
                    .limit(Accumulators.GROUPS)
                    .toList();
            for (int step = 0; step < STEPS; step++) {
                int group = samples.random.nextInt(Accumulators.GROUPS);
                change(groups, model, group, samples.oneOf(rows), demands.retracts());
                question.check(() -> groups.result(group).getObject("x"), model.get(group));
            }
            IntStream.range(0, Accumulators.GROUPS).forEach(groups::clear);
            assertThat(groups.entries())
                    .as("entries left by %s", question.aggregate())
                    .isZero();
        }
    }

    private void change(Accumulators groups, List<List<Row>> model, int group, Row fresh, boolean retracts) {
        List<Row> held = model.get(group);
        int choice = samples.random.nextInt(20);
        if (choice == 0 || held.size() > MOST_ROWS) {
            groups.clear(group);
            held.clear();
        } else if (choice < 4) {
            int from = (group + 1) % Accumulators.GROUPS;
            groups.merge(group, from);
            held.addAll(model.get(from));
        } else if (choice < 12 && retracts && !held.isEmpty()) {
            Row row = samples.oneOf(held);
            groups.retract(group, row);
            held.remove(IntStream.range(0, held.size())
                    .filter(i -> held.get(i).equals(row) && Words.eventTime(held.get(i)) == Words.eventTime(row))
                    .max()
                    .orElseThrow());
        } else {
            groups.add(group, fresh);
            held.add(fresh);
        }
    }

    /** Few enough to repeat and to tie. Floats are summed exactly only under retraction, and are otherwise kept tame. */
    private List<Row> rows(DataType type, Demands demands) {
        Schema schema = Samples.schema(type, DataType.INT32, DataType.BOOLEAN.nullable());
        return Stream.generate(() -> {
                    Object value = samples.value(type);
                    if (value instanceof Double && !demands.retracts()) {
                        value = samples.random.nextInt(-99, 99) / 8.0;
                    }
                    Row row = Samples.row(
                            schema, value, samples.random.nextInt(1, 6), samples.value(DataType.BOOLEAN.nullable()));
                    Words.setEventTime(row, samples.random.nextInt(-2, 3));
                    return row;
                })
                .limit(40)
                .toList();
    }
}
