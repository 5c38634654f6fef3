package dev.tailrace.operators;

import static dev.tailrace.operators.Approximate.top;
import static dev.tailrace.operators.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ApproximateTopTest {
    private static final int N = 5;

    private final Samples samples = new Samples(3);
    private final Random random = samples.random;

    @ParameterizedTest
    @EnumSource
    void fewValuesAreRankedExactlyWithTheLesserFirstOnATie(Gathering gathering) {
        List<String> values = List.of("é", "b", "a-long-symbol-2", "", "b", "a-long-symbol-1", "é", "b");

        Row result = gathering.of(DataType.STRING, values, top("a", 6).columns());

        assertThat(IntStream.rangeClosed(1, 6).mapToObj(rank -> value(result, rank) + "=" + count(result, rank)))
                .containsExactly("b=3", "é=2", "=1", "a-long-symbol-1=1", "a-long-symbol-2=1", "null=0");
        assertThat(result.getObject("top_error_a")).isEqualTo(0L);
    }

    @Test
    void aValueOfAnyTypeComesBackAsItWas() {
        List<DataType> types = List.of(
                DataType.BOOLEAN,
                DataType.INT32,
                DataType.FLOAT64,
                DataType.decimal(38, 4),
                DataType.BYTES,
                DataType.STRING);
        for (DataType type : types) {
            for (int i = 0; i < 4; i++) {
                Object hitter = samples.value(type);
                List<Object> values =
                        Arrays.asList(samples.value(type), hitter, hitter, null, hitter, samples.value(type));

                Row result = Gathering.ONE_WINDOW.of(type, values, top("a", 1).value(1));

                assertThat(value(result, 1)).isEqualTo(Double.valueOf(-0.0).equals(hitter) ? (Object) 0.0 : hitter);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void theErrorHoldsInAnyOrder(Gathering gathering) {
        List<IntSupplier> shapes = List.of(
                () -> random.nextInt(300),
                () -> (int) Math.exp(9 * random.nextDouble()),
                () -> random.nextInt(10) == 0 ? random.nextInt(N - 1) : random.nextInt());
        for (IntSupplier shape : shapes) {
            List<String> values = IntStream.generate(shape)
                    .limit(6000)
                    .mapToObj(i -> i + "/a/path".repeat(Math.floorMod(i, 7)))
                    .toList();
            Map<String, Long> truth =
                    values.stream().collect(Collectors.groupingBy(value -> value, Collectors.counting()));
            for (List<String> order : Orders.of(values, Comparator.naturalOrder())) {
                Row result = gathering.of(
                        DataType.STRING, order, top(col("a"), N, 0.02).columns());

                assertAsStated(truth, (long) (0.02 * values.size()), result);
            }
        }
    }

    /** The worst case: the hitter is let in and dropped again and again, and only then comes often. */
    @ParameterizedTest
    @EnumSource
    void aHitterThatWasDroppedIsFound(Gathering gathering) {
        List<String> values = IntStream.range(0, 5000)
                .mapToObj(i -> i % (i < 4000 ? 25 : 2) == 0 ? "the-late-riser" : "once-" + i)
                .toList();
        Map<String, Long> truth = values.stream().collect(Collectors.groupingBy(value -> value, Collectors.counting()));

        Row result = gathering.of(DataType.STRING, values, top(col("a"), N, 0.1).columns());

        assertThat(value(result, 1)).isEqualTo("the-late-riser");
        assertThat(count(result, 1)).isLessThan(truth.get("the-late-riser"));
        assertAsStated(truth, 500, result);
    }

    private static void assertAsStated(Map<String, Long> truth, long bound, Row result) {
        long error = (Long) result.getObject("top_error_a");
        assertThat(error).isBetween(1L, bound);
        Map<String, Long> unlisted = new HashMap<>(truth);
        for (int rank = 1; rank <= N && value(result, rank) != null; rank++) {
            long rows = unlisted.remove((String) value(result, rank));
            assertThat(count(result, rank)).isBetween(rows - error, rows);
            assertThat(count(result, rank)).isLessThanOrEqualTo(count(result, Math.max(1, rank - 1)));
        }
        assertThat(Collections.max(unlisted.values())).isLessThanOrEqualTo(count(result, N) + error);
    }

    private static Object value(Row result, int rank) {
        return result.getObject("top" + rank + "_a");
    }

    private static long count(Row result, int rank) {
        return (Long) result.getObject("top" + rank + "_count_a");
    }
}
