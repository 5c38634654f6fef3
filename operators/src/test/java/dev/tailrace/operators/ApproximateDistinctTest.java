package dev.tailrace.operators;

import static dev.tailrace.operators.Approximate.countDistinct;
import static dev.tailrace.operators.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.TimestampField;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApproximateDistinctTest {
    private final Random random = new Random(1);

    @ParameterizedTest
    @EnumSource
    void isExactUpToTheStatedNumber(Gathering gathering) {
        for (int distinct : new int[] {0, 1, 2, 1024}) {
            List<String> values = IntStream.range(0, 3 * distinct)
                    .mapToObj(i -> i % distinct == 0 ? "" : "x".repeat(i % distinct % 20) + i % distinct)
                    .toList();

            assertThat(count(gathering, DataType.STRING, values, 0.01)).isEqualTo(distinct);
        }
    }

    @Test
    void tellsValuesApartAsKeysAre() {
        Gathering gathering = Gathering.ONE_WINDOW;
        double otherNaN = Double.longBitsToDouble(-1);
        BigDecimal beyondAWord = new BigDecimal(BigInteger.ONE.shiftLeft(64));

        assertThat(count(gathering, DataType.FLOAT64, List.of(0.0, -0.0, Double.NaN, otherNaN, 1.0), 0.01))
                .isEqualTo(3);
        assertThat(count(gathering, DataType.STRING, List.of("", "\0", "a", "a\0", "a"), 0.01))
                .isEqualTo(4);
        assertThat(count(gathering, DataType.decimal(38, 0), List.of(BigDecimal.ZERO, beyondAWord), 0.01))
                .isEqualTo(2);
    }

    /** The sizes run from where the list ends to far beyond the number of registers, which is 512. */
    @ParameterizedTest
    @ValueSource(ints = {33, 200, 1300, 10_000})
    void theErrorOverManyGroupsIsAsStatedAndUnbiased(int distinct) {
        int groups = 200;
        Schema schema =
                Schema.builder().timestamp("ts").int64("group").int64("id").build();
        TimestampField ts = schema.timestampField("ts");
        Int64Field group = schema.int64Field("group");
        Int64Field id = schema.int64Field("id");
        Pipeline pipeline = Pipeline.named("groups");
        MemorySink results = Sinks.memory();
        pipeline.input("in", schema, EventTime.of("ts"))
                .groupBy("group")
                .window(Windows.tumbling(Duration.ofSeconds(1)))
                .aggregate(countDistinct(col("id"), 0.05).as("n"))
                .to(results);
        try (Job job = pipeline.start(JobOptions.builder().inline().build())) {
            Publisher in = job.publisher("in");
            RowBuilder row = in.newRow();
            for (long i = 0; i < (long) groups * distinct; i++) {
                in.publish(row.set(ts, 0).set(group, i / distinct).set(id, i));
            }
            job.finish();
        }

        double[] errors = results.rows().stream()
                .mapToDouble(row -> (Long) row.getObject("n") / (double) distinct - 1)
                .toArray();
        assertThat(errors).hasSize(groups);
        assertThat(Math.sqrt(Arrays.stream(errors).map(error -> error * error).sum() / groups))
                .isLessThan(0.05);
        assertThat(Arrays.stream(errors).sum() / groups).isCloseTo(0, within(0.01));
    }

    @ParameterizedTest
    @ValueSource(ints = {1500, 40_000})
    void neitherOrderNorMergingChangesTheEstimate(int most) {
        List<String> values = Stream.generate(() -> "visitor-" + (int) (most * Math.pow(random.nextDouble(), 3)))
                .limit(most * 3L / 2 + 3000)
                .toList();
        long estimate = count(Gathering.ONE_WINDOW, DataType.STRING, values, 0.01);
        double truth = Set.copyOf(values).size();

        assertThat((double) estimate).isCloseTo(truth, within(0.03 * truth));
        for (List<String> order : Orders.of(values, Comparator.naturalOrder()).subList(0, 2)) {
            for (Gathering gathering : Gathering.values()) {
                assertThat(count(gathering, DataType.STRING, order, 0.01)).isEqualTo(estimate);
            }
        }
    }

    private static long count(Gathering gathering, DataType type, List<?> values, double error) {
        return (Long) gathering.of(type, values, countDistinct(col("a"), error)).getObject("approx_count_distinct_a");
    }
}
