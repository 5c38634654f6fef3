package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.avg;
import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.countDistinct;
import static dev.tailrace.operators.Aggregates.first;
import static dev.tailrace.operators.Aggregates.last;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.min;
import static dev.tailrace.operators.Aggregates.stddev;
import static dev.tailrace.operators.Aggregates.stddevPop;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Aggregates.variance;
import static dev.tailrace.operators.Aggregates.variancePop;
import static dev.tailrace.operators.Aggregates.vwap;
import static dev.tailrace.operators.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Types;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;

/** What each aggregate of column a should give for a list of rows in order of arrival, worked out in plain Java. */
final class BatchAnswers {
    /** An answer that throws {@link ArithmeticException} means that the aggregate must. */
    record Question(Aggregate aggregate, Function<List<Row>, Object> answer, double tolerance) {
        void check(Supplier<Object> result, List<Row> rows) {
            Object expected;
            try {
                expected = answer.apply(rows);
            } catch (ArithmeticException e) {
                assertThatThrownBy(result::get).hasMessageContainingAll("column 'x", "does not fit");
                return;
            }
            Supplier<String> what = () -> aggregate + " of " + rows;
            if (expected instanceof Double number && Double.isFinite(number)) {
                assertThat((Double) result.get())
                        .as(what)
                        .isCloseTo(number, Offset.offset(Math.abs(number) * tolerance));
            } else {
                assertThat(result.get()).as(what).isEqualTo(expected);
            }
        }
    }

    private final DataType type;
    private final List<Question> questions = new ArrayList<>();

    private BatchAnswers(DataType type) {
        this.type = type;
    }

    /** Column b is a positive int32, and c a nullable boolean. */
    static List<Question> of(DataType type, boolean withSums, boolean retracts) {
        BatchAnswers answers = new BatchAnswers(type);
        answers.addGeneral();
        if (Types.isNumber(type)) {
            answers.addNumeric(withSums);
        }
        if (type.kind() == DataType.Kind.STRING && !retracts) {
            Comparator<Object> length = Comparator.comparing(text -> ((String) text).length());
            answers.ofValues(
                    UserAggregates.ends().of("a"),
                    0,
                    values -> (String) Collections.min(values, length) + Collections.max(values, length));
        }
        return answers.questions;
    }

    /** The aggregates, named x0, x1 and so on. */
    static Aggregate[] named(List<Question> questions) {
        return IntStream.range(0, questions.size())
                .mapToObj(i -> questions.get(i).aggregate().as("x" + i))
                .toArray(Aggregate[]::new);
    }

    private void addGeneral() {
        exact(count(), rows -> (long) rows.size());
        exact(count("a"), rows -> (long) values(rows).size());
        exact(countDistinct("a"), rows -> (long) distinct(values(rows)).size());
        exact(
                count().filter(col("c")).filter(col("b").gt(2)),
                rows -> chosen(rows).stream().filter(row -> quantity(row) > 2).count());
        exact(
                max("a").filter(col("c")),
                rows -> values(chosen(rows)).stream().max(AggregatesTest::order).orElse(null));
        exact(
                UserAggregates.cubes().of("b").filter(col("c")),
                rows -> chosen(rows).stream()
                        .map(row -> UserAggregates.cube(quantity(row)))
                        .reduce(Long::sum)
                        .orElse(null));
        exact(first("a"), rows -> values(byTime(rows)).stream().findFirst().orElse(null));
        exact(
                last("a"),
                rows -> values(byTime(rows)).stream()
                        .reduce((earlier, later) -> later)
                        .orElse(null));
        ofValues(min("a"), 0, values -> Collections.min(values, AggregatesTest::order));
        ofValues(max("a"), 0, values -> Collections.max(values, AggregatesTest::order));
    }

    private void addNumeric(boolean withSums) {
        if (withSums) {
            exact(sum("a"), rows -> total(values(rows)));
            exact(sum("a").distinct(), rows -> total(distinct(values(rows))));
        }
        ofValues(rounded(avg("a")), 0, this::mean);
        ofValues(rounded(avg("a")).distinct(), 0, values -> mean(distinct(values)));
        exact(
                rounded(vwap("a", "b")),
                rows -> weightedMean(
                        rows.stream().filter(row -> row.getObject("a") != null).toList()));
        ofValues(variance("a"), 1e-12, values -> spread(values, 1, false));
        ofValues(variancePop("a"), 1e-12, values -> spread(values, 0, false));
        ofValues(stddev("a").distinct(), 1e-12, values -> spread(distinct(values), 1, true));
        ofValues(stddevPop("a"), 1e-12, values -> spread(values, 0, true));
    }

    private void exact(Aggregate aggregate, Function<List<Row>, Object> answer) {
        questions.add(new Question(aggregate, answer, 0));
    }

    private void ofValues(Aggregate aggregate, double tolerance, Function<List<Object>, Object> answer) {
        questions.add(
                new Question(aggregate, rows -> values(rows).isEmpty() ? null : answer.apply(values(rows)), tolerance));
    }

    private Aggregate rounded(Aggregate aggregate) {
        return Types.isFloat(type) ? aggregate : aggregate.rounded(type.scale(), RoundingMode.FLOOR);
    }

    private Object total(List<Object> values) {
        if (values.isEmpty() && type.isNullable()) {
            return null;
        }
        if (Types.isFloat(type)) {
            return floatTotal(values);
        }
        return Oracle.as(
                Types.isInteger(type) ? DataType.INT64 : DataType.decimal(38, type.scale()), exactTotal(values));
    }

    private Object mean(List<Object> values) {
        return quotient(values, values.size());
    }

    private Object weightedMean(List<Row> rows) {
        List<Object> products = rows.stream()
                .map(row -> row.getObject("a") instanceof Double price
                        ? (Object) (price * quantity(row))
                        : exactly(row.getObject("a")).multiply(BigDecimal.valueOf(quantity(row))))
                .toList();
        return rows.isEmpty()
                ? null
                : quotient(
                        products, rows.stream().mapToInt(BatchAnswers::quantity).sum());
    }

    private Object quotient(List<Object> terms, int divisor) {
        return Types.isFloat(type)
                ? (Object) (floatTotal(terms) / divisor)
                : exactTotal(terms).divide(BigDecimal.valueOf(divisor), type.scale(), RoundingMode.FLOOR);
    }

    private static Object spread(List<Object> values, int correction, boolean root) {
        if (values.size() <= correction) {
            return null;
        }
        if (values.stream().anyMatch(BatchAnswers::isNotFinite)) {
            return Double.NaN;
        }
        BigDecimal count = BigDecimal.valueOf(values.size());
        BigDecimal total = exactTotal(values);
        // Deviations from the mean, times the count to keep them exact.
        BigDecimal squares = values.stream()
                .map(value -> exactly(value)
                        .multiply(count)
                        .subtract(total)
                        .round(MathContext.DECIMAL128)
                        .pow(2, MathContext.DECIMAL128))
                .reduce(BigDecimal.ZERO, (a, b) -> a.add(b, MathContext.DECIMAL128));
        BigDecimal variance = squares.divide(
                count.pow(2).multiply(BigDecimal.valueOf(values.size() - (long) correction)), MathContext.DECIMAL128);
        return (root ? variance.sqrt(MathContext.DECIMAL64) : variance).doubleValue();
    }

    private static double floatTotal(List<Object> values) {
        return values.stream()
                .filter(BatchAnswers::isNotFinite)
                .mapToDouble(Double.class::cast)
                .reduce(Double::sum)
                .orElseGet(() -> Double.parseDouble(exactTotal(values).toString()));
    }

    private static BigDecimal exactTotal(List<Object> values) {
        return values.stream().map(BatchAnswers::exactly).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static BigDecimal exactly(Object value) {
        return value instanceof Double number ? new BigDecimal(number) : Oracle.exact(value);
    }

    private static boolean isNotFinite(Object value) {
        return value instanceof Double number && !Double.isFinite(number);
    }

    private static List<Object> values(List<Row> rows) {
        return rows.stream()
                .map(row -> row.getObject("a"))
                .filter(Objects::nonNull)
                .toList();
    }

    private static List<Object> distinct(List<Object> values) {
        Set<Object> set = new TreeSet<>(AggregatesTest::order);
        set.addAll(values);
        return List.copyOf(set);
    }

    private static List<Row> chosen(List<Row> rows) {
        return rows.stream()
                .filter(row -> Objects.equals(row.getObject("c"), true))
                .toList();
    }

    private static List<Row> byTime(List<Row> rows) {
        return rows.stream().sorted(Comparator.comparingLong(Words::eventTime)).toList();
    }

    private static int quantity(Row row) {
        return (Integer) row.getObject("b");
    }
}
