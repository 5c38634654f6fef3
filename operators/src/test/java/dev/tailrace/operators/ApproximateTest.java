package dev.tailrace.operators;

import static dev.tailrace.operators.Approximate.countDistinct;
import static dev.tailrace.operators.Approximate.kMeans;
import static dev.tailrace.operators.Approximate.quantile;
import static dev.tailrace.operators.Approximate.top;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Trades.PRICE;
import static dev.tailrace.operators.Trades.QTY;
import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.Trades.SYMBOL;
import static dev.tailrace.operators.Trades.TS;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.management.ThreadMXBean;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.operators.test.TestJob;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What all the approximate aggregates have in common. */
class ApproximateTest {
    private static final String[] SYMBOLS = IntStream.range(0, 1000)
            .mapToObj(i -> i % 2 == 0 ? "S" + i : "A-LONG-SYMBOL-é" + i)
            .toArray(String[]::new);

    private final Random random = new Random(5);
    private long published;

    @ParameterizedTest
    @EnumSource
    void restoresChangeNothing(Gathering gathering) {
        List<DataType> types = List.of(DataType.STRING, DataType.INT64);
        List<List<Object>> rows = Stream.generate(
                        () -> List.<Object>of(SYMBOLS[random.nextInt(1 + random.nextInt(60))], random.nextLong()))
                .limit(150)
                .toList();
        Aggregate[] aggregates = everyKind("a", "b");

        assertThat(gathering.of(types, rows, true, aggregates)).isEqualTo(gathering.of(types, rows, false, aggregates));
    }

    @Test
    void threadsChangeNothing() {
        List<Trades.Trade> trades = Trades.random(random, 3000);
        List<List<Row>> outputs = new ArrayList<>();
        for (JobOptions.Builder options :
                List.of(JobOptions.builder().inline(), JobOptions.builder().parallelism(3))) {
            Pipeline pipeline = Pipeline.named("threads");
            MemorySink results = Sinks.memory();
            pipeline.input("in", SCHEMA)
                    .groupBy("qty")
                    .aggregate(everyKind("symbol", "price"))
                    .to(results);
            try (Job job = pipeline.start(options.build())) {
                trades.forEach(job.publisher("in")::publish);
                job.finish();
            }
            outputs.add(results.rows());
        }

        assertThat(outputs.get(1)).isNotEmpty().isEqualTo(outputs.get(0));
    }

    @Test
    void smallGroupsFitASmallBudget() {
        int keys = 20_000;
        Pipeline pipeline = Pipeline.named("small");
        AtomicLong results = new AtomicLong();
        pipeline.input("in", SCHEMA, EventTime.of("ts"))
                .groupBy("qty")
                .window(Windows.tumbling(ofSeconds(1)))
                .aggregate(
                        countDistinct("symbol"),
                        quantile("price", 0.5),
                        top("symbol", 1).value(1),
                        kMeans(2, "price").cost())
                .to(Sinks.forEach(row -> results.incrementAndGet()));
        try (Job job = pipeline.start(
                JobOptions.builder().inline().stateBudget(keys * 700L).build())) {
            Publisher in = job.publisher("in");
            RowBuilder row = in.newRow();
            for (int i = 0; i < 3 * keys; i++) {
                in.publish(row.set(TS, 0)
                        .set(SYMBOL, SYMBOLS[i % 7])
                        .set(PRICE, i, 2)
                        .set(QTY, i / 3));
            }
            job.finish();
        }

        assertThat(results).hasValue(keys);
    }

    @Test
    void largeGroupsStayBoundedAndAllocateNothing() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Pipeline pipeline = Pipeline.named("garbage");
        AtomicLong results = new AtomicLong();
        RowStream trades = pipeline.input("in", SCHEMA, EventTime.of("ts"));
        int names = 0;
        Aggregate[] aggregates = {
            countDistinct("price"),
            quantile("price", 0.99),
            top("symbol", 3).value(3),
            kMeans(2, "price", "qty").cost()
        };
        for (Windows windows : List.of(Windows.tumbling(ofSeconds(1)), Windows.sliding(ofSeconds(3), ofSeconds(1)))) {
            trades.groupBy()
                    .window(windows)
                    .aggregate(aggregates)
                    .named("windows-" + ++names)
                    .to(Sinks.forEach(row -> results.incrementAndGet()));
        }
        try (Job job = pipeline.start(
                JobOptions.builder().inline().stateBudget(8 << 20).build())) {
            Publisher in = job.publisher("in");
            RowBuilder row = in.newRow();
            int cleanRounds = 0;
            for (int round = 0; round < 200 && cleanRounds < 3; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                publishTwoSeconds(in, row);
                cleanRounds = threads.getCurrentThreadAllocatedBytes() == before ? cleanRounds + 1 : 0;
            }

            assertThat(cleanRounds).as("rounds in a row with 0 bytes").isEqualTo(3);
            assertThat(results).hasPositiveValue();
        }
    }

    @Test
    void columnsShareASketchUnlessTheirRowsDiffer() {
        Pipeline pipeline = Pipeline.named("sharing");
        pipeline.input("in", SCHEMA)
                .groupBy()
                .aggregate(
                        quantile("qty", 0),
                        quantile("qty", 1),
                        quantile("qty", 1).filter(col("qty").lt(3)).as("small"))
                .output("out");
        TestJob job = TestJob.of(pipeline);

        LongStream.of(2, 3, 1).forEach(qty -> job.publish("in", Trades.trade(0, "A", 1, qty)));

        assertThat(job.table("out").get(0)).hasToString("{p0_qty=1, p100_qty=3, small=2}");
        assertThat(job.metrics().operators().stream()
                        .mapToLong(step -> step.stateEntries())
                        .sum())
                .as("the group and two sketches")
                .isEqualTo(3);
    }

    @Test
    void aGroupOfNullsHasNoValues() {
        Row result = Gathering.ONE_WINDOW.of(DataType.INT64, List.of(), everyKind("a", "a"));

        assertThat(Stream.of("p50_a", "top1_a", "centre1_a").map(result::getObject))
                .containsOnlyNulls();
        assertThat(Stream.of("approx_count_distinct_a", "top1_count_a", "top_error_a", "cluster1_size_a")
                        .map(result::getObject))
                .containsOnly(0L);
    }

    @Test
    void quantilesFollowUpdatingInput() {
        Pipeline pipeline = Pipeline.named("updating");
        totals(pipeline).aggregate(quantile("total", 0.5).as("median")).output("out");
        TestJob job = TestJob.of(pipeline);
        Map<String, Long> totals = new HashMap<>();

        for (int i = 1; i <= 6000; i++) {
            // Two symbols at first, where the result is exact, and then more than the sketch has buckets.
            String symbol = "S" + random.nextInt(i <= 1000 ? 2 : 3000);
            long qty = random.nextInt(-1000, 1_000_000);
            totals.merge(symbol, qty, Long::sum);
            job.publish("in", Trades.trade(0, symbol, 1, qty));
            if (i % 250 == 0) {
                long median = totals.values().stream().sorted().toList().get((totals.size() - 1) / 2);
                long error = totals.size() < 1000 ? 0 : median / 100;
                assertThat((Long) job.table("out").get(0).getObject("median"))
                        .isBetween(median - error, median + error);
            }
        }
    }

    @Test
    void theOthersRefuseUpdatingInputWithTheCure() {
        refused(
                () -> totals(Pipeline.named("p")).aggregate(countDistinct("total")),
                "updating",
                "Aggregates.countDistinct");
        refused(
                () -> totals(Pipeline.named("p")).aggregate(top("total", 2).columns()),
                "updating",
                "Group by the value");
        refused(
                () -> totals(Pipeline.named("p")).aggregate(kMeans(2, "total").columns()),
                "updating",
                "Cluster the rows before");
    }

    @Test
    void meaninglessSettingsAndTypesAreRefused() {
        refused(() -> countDistinct(col("a"), 0), "standard error", "from 0.0025 to 0.1");
        refused(() -> quantile("a", 99), "cannot be 99", "from 0 to 1");
        refused(() -> quantile(col("a"), 0.5, Double.NaN), "relative error", "from 0.0001 to 0.1");
        refused(() -> top("a", 101), "top values", "from 1 to 100");
        refused(() -> top("a", 3).value(0), "rank", "from 1 to 3");
        refused(() -> kMeans(0, "a"), "clusters", "from 1 to 32");
        refused(() -> kMeans(2, "a", "b").centre(1, 3), "coordinate", "from 1 to 2");
        refused(() -> Computed.schema(SCHEMA, quantile("ts", 0.5)), "takes numbers", "Cast it");
        refused(() -> Computed.schema(SCHEMA, kMeans(2, "qty", "symbol").cost()), "takes numbers", "symbol");
    }

    private void publishTwoSeconds(Publisher in, RowBuilder row) {
        for (int i = 0; i < 4000; i++, published++) {
            in.publish(row.set(TS, published * Trades.SECOND / 2000)
                    .set(SYMBOL, SYMBOLS[random.nextInt(1 + random.nextInt(SYMBOLS.length))])
                    .set(PRICE, random.nextInt(1_000_000), 2)
                    .set(QTY, i));
        }
    }

    /** Small sketches, so that few rows fill them. */
    private static Aggregate[] everyKind(String value, String number) {
        return Stream.of(
                        new Aggregate[] {countDistinct(col(value), 0.1), quantile(number, 0.5)},
                        top(col(value), 2, 0.1).columns(),
                        kMeans(2, number).columns())
                .flatMap(Arrays::stream)
                .toArray(Aggregate[]::new);
    }

    private static GroupedStream totals(Pipeline pipeline) {
        return pipeline.input("in", SCHEMA)
                .groupBy("symbol")
                .aggregate(Aggregates.sum("qty").as("total"))
                .groupBy();
    }

    private static void refused(Runnable building, String... parts) {
        assertThatIllegalArgumentException().isThrownBy(building::run).withMessageContainingAll(parts);
    }
}
