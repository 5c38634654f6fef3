package dev.tailrace.operators;

import static dev.tailrace.operators.Approximate.kMeans;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ApproximateKMeansTest {
    private static final int K = 4;
    private static final List<DataType> PLANE = List.of(DataType.FLOAT64, DataType.FLOAT64);
    private static final Comparator<List<Double>> ALONG_X = Comparator.comparing(point -> point.get(0));

    private final Random random = new Random(4);

    @ParameterizedTest
    @EnumSource
    void separateClustersAreFoundWholeHoweverSmall(Gathering gathering) {
        List<List<List<Double>>> blobs =
                List.of(blob(1500, -100, 0), blob(5, 0, 300), blob(400, 50, -50), blob(100, 200, 0));
        List<List<Double>> points = new ArrayList<>();
        blobs.forEach(points::addAll);
        Collections.shuffle(points, random);

        for (List<List<Double>> order : Orders.of(points, ALONG_X)) {
            Row result = gathering.of(PLANE, order, false, kMeans(K, "a", "b").columns());

            double cost = 0;
            for (int i = 0; i < K; i++) {
                List<Double> mean = mean(blobs.get(i));
                assertThat(result.getObject("cluster" + (i + 1) + "_size"))
                        .isEqualTo((long) blobs.get(i).size());
                assertThat(squaredDistance(centres(result).get(i), mean)).isLessThan(1e-18);
                cost += cost(blobs.get(i), List.of(mean));
            }
            assertThat((Double) result.getObject("clusters_cost")).isCloseTo(cost, within(cost * 1e-9));
        }
    }

    @ParameterizedTest
    @EnumSource
    void withNoClearClustersTheCentresAreNearlyAsGoodAsABatchRunsAndTheCostIsAnUpperBound(Gathering gathering) {
        List<DoubleSupplier> shapes =
                List.of(random::nextDouble, random::nextGaussian, () -> Math.exp(random.nextGaussian()));
        for (DoubleSupplier shape : shapes) {
            List<List<Double>> points = Stream.generate(() -> List.of(shape.getAsDouble(), shape.getAsDouble()))
                    .limit(1000)
                    .toList();
            double batch = IntStream.range(0, 5)
                    .mapToDouble(run -> lloyd(points))
                    .min()
                    .orElseThrow();
            for (List<List<Double>> order : Orders.of(points, ALONG_X)) {
                Row result =
                        gathering.of(PLANE, order, false, kMeans(K, "a", "b").columns());

                double cost = cost(points, centres(result));
                assertThat(cost).isLessThan(1.2 * batch);
                assertThat(cost).isLessThanOrEqualTo((Double) result.getObject("clusters_cost") * (1 + 1e-9));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void tooFewDifferentPointsLeaveClustersEmptyAndPointsThatAreNotFiniteAreInNone(Gathering gathering) {
        List<Double> values = List.of(0.7, 0.1, Double.NaN, 0.7, 0.1, Double.NEGATIVE_INFINITY, 0.7);

        Row result = gathering.of(DataType.FLOAT64, values, kMeans(3, "a").columns());

        assertThat(result.toString())
                .contains("centre1_a=0.1, cluster1_size_a=2, centre2_a=0.7, cluster2_size_a=3, ")
                .contains("cluster3_size_a=0, clusters_cost_a=0.0");
        assertThat(result.getObject("centre3_a")).isNull();
    }

    @Test
    void distancesThatOverflowLoseNoPoint() {
        List<Double> values =
                random.doubles(200, -1, 1).mapToObj(x -> x * Double.MAX_VALUE).toList();

        Row result =
                Gathering.ONE_WINDOW.of(DataType.FLOAT64, values, kMeans(2, "a").columns());

        assertThat((Long) result.getObject("cluster1_size_a") + (Long) result.getObject("cluster2_size_a"))
                .isEqualTo(200);
        assertThat(result.getObject("clusters_cost_a")).isEqualTo(Double.POSITIVE_INFINITY);
    }

    private List<List<Double>> blob(int size, double x, double y) {
        return Stream.generate(() -> List.of(x + random.nextGaussian(), y + random.nextGaussian()))
                .limit(size)
                .toList();
    }

    /** The cost that batch k-means reaches from random centres. */
    private double lloyd(List<List<Double>> points) {
        List<List<Double>> centres =
                random.ints(K, 0, points.size()).mapToObj(points::get).toList();
        for (int round = 0; round < 25; round++) {
            List<List<Double>> before = centres;
            centres = points.stream().collect(Collectors.groupingBy(point -> nearest(point, before))).values().stream()
                    .map(ApproximateKMeansTest::mean)
                    .toList();
        }
        return cost(points, centres);
    }

    private static List<List<Double>> centres(Row result) {
        return IntStream.rangeClosed(1, K)
                .mapToObj(i -> List.of(
                        (Double) result.getObject("centre" + i + "_a"), (Double) result.getObject("centre" + i + "_b")))
                .toList();
    }

    private static double cost(List<List<Double>> points, List<List<Double>> centres) {
        return points.stream()
                .mapToDouble(point -> squaredDistance(point, nearest(point, centres)))
                .sum();
    }

    private static List<Double> nearest(List<Double> point, List<List<Double>> centres) {
        return Collections.min(centres, Comparator.comparingDouble(centre -> squaredDistance(point, centre)));
    }

    private static List<Double> mean(List<List<Double>> points) {
        return IntStream.range(0, 2)
                .mapToObj(
                        i -> points.stream().mapToDouble(point -> point.get(i)).sum() / points.size())
                .toList();
    }

    private static double squaredDistance(List<Double> one, List<Double> other) {
        return Math.pow(one.get(0) - other.get(0), 2) + Math.pow(one.get(1) - other.get(1), 2);
    }
}
