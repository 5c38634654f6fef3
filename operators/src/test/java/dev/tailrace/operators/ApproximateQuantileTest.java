package dev.tailrace.operators;

import static dev.tailrace.operators.Approximate.quantile;
import static dev.tailrace.operators.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApproximateQuantileTest {
    private static final int[] THOUSANDTHS = {0, 1, 70, 250, 500, 900, 999, 1000};

    private final Samples samples = new Samples(2);
    private final Random random = samples.random;

    @ParameterizedTest
    @EnumSource
    void pricesWithFewTicksAreExact(Gathering gathering) {
        List<BigDecimal> prices = Stream.generate(() -> BigDecimal.valueOf(random.nextInt(1024) - 300, 2))
                .limit(5000)
                .toList();

        assertWithin(0, prices, gathering.of(DataType.decimal(18, 2), prices, quantiles(0.1)));
    }

    @Test
    void ranksAreThoseOfPercentileDisc() {
        List<Integer> values = IntStream.rangeClosed(1, 100).boxed().toList();

        Row result = Gathering.ONE_WINDOW.of(DataType.INT32, values, quantile("a", 0.07), quantile("a", 0.995));

        assertThat(result.getObject("p7_a")).isEqualTo(7);
        assertThat(result.getObject("p99_5_a")).isEqualTo(100);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 0.001})
    void theErrorHoldsAndNeitherOrderNorMergingChangesTheResult(double error) {
        List<DoubleSupplier> shapes = List.of(
                () -> random.nextDouble(-1, 1),
                () -> Math.exp(5 * random.nextGaussian()),
                () -> random.nextInt(4) == 0 ? 0 : -1 / random.nextDouble());
        for (DoubleSupplier shape : shapes) {
            List<Double> values =
                    DoubleStream.generate(shape).limit(2000).boxed().toList();
            Row result = Gathering.ONE_WINDOW.of(DataType.FLOAT64, values, quantiles(error));

            assertWithin(error, values, result);
            for (List<Double> order : Orders.of(values, Comparator.naturalOrder())) {
                Gathering gathering = samples.oneOf(List.of(Gathering.values()));
                assertThat(results(gathering.of(DataType.FLOAT64, order, quantiles(error))))
                        .isEqualTo(results(result));
            }
        }
    }

    @Test
    void valuesInANarrowRangeGetFarLessThanTheStatedError() {
        List<Long> values = random.longs(5000, 1_000_000, 1_010_000).boxed().toList();

        assertWithin(0.00001, values, Gathering.ONE_WINDOW.of(DataType.INT64, values, quantiles(0.01)));
    }

    @Test
    void theErrorHoldsToTheEndsOfEveryExactType() {
        for (int i = 0; i < 12; i++) {
            DataType type = samples.exactType().notNull();
            boolean few = i % 2 == 0;
            List<Object> values = Stream.generate(() -> samples.value(type))
                    .limit(few ? 9 : 3000)
                    .toList();

            Row result = samples.oneOf(List.of(Gathering.values())).of(type, values, quantiles(0.01));

            assertThat(result.schema().field("q500").type()).isEqualTo(type.nullable());
            assertWithin(few ? 1e-15 : 0.01, values, result);
        }
    }

    @ParameterizedTest
    @EnumSource
    void zeroInfinitiesAndNaNKeepTheirPlacesInACoarseSketch(Gathering gathering) {
        List<Double> values = new ArrayList<>();
        for (int i = 0; i < 2000; i++) {
            values.addAll(
                    List.of(Double.NEGATIVE_INFINITY, -0.0, Math.exp(i / 9.0), Double.POSITIVE_INFINITY, Double.NaN));
        }

        Row result = gathering.of(DataType.FLOAT64, values, quantiles(0.1));

        assertThat(result.getObject("q70")).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(result.getObject("q250")).isEqualTo(0.0);
        assertThat((Double) result.getObject("q500")).isCloseTo(Math.exp(111), within(0.1 * Math.exp(111)));
        assertThat(result.getObject("q900")).isEqualTo(Double.NaN);
        assertThat(gathering.of(DataType.FLOAT64, values, quantile("a", 0.8)).getObject("p80_a"))
                .isEqualTo(Double.POSITIVE_INFINITY);
    }

    private static Aggregate[] quantiles(double error) {
        return Arrays.stream(THOUSANDTHS)
                .mapToObj(q -> quantile(col("a"), q / 1000.0, error).as("q" + q))
                .toArray(Aggregate[]::new);
    }

    private static List<Object> results(Row result) {
        return Arrays.stream(THOUSANDTHS)
                .mapToObj(q -> result.getObject("q" + q))
                .toList();
    }

    private static void assertWithin(double error, List<?> values, Row result) {
        List<BigDecimal> sorted = values.stream()
                .map(value -> new BigDecimal(value.toString()))
                .sorted()
                .toList();
        for (int q : THOUSANDTHS) {
            BigDecimal truth = sorted.get(Math.max(0, (q * sorted.size() + 999) / 1000 - 1));
            assertThat(new BigDecimal(result.getObject("q" + q).toString()))
                    .as("q%d", q)
                    .isCloseTo(truth, within(truth.abs().multiply(BigDecimal.valueOf(error))));
        }
    }
}
