package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.test.TestRow.row;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.test.TestJob;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Joins among other steps, and across restarts. */
class JoinsInPipelinesTest extends Restarts {
    private static final EventTime TIME = EventTime.of("ts").delay(ofSeconds(4));
    private static final List<Trades.Trade> TRADES = Trades.random(new Random(3), 300);

    enum Case {
        OPEN,
        EXPIRING,
        INTERVAL,
        WINDOW,
        EXACT,
        RETRACTING,
        IMMEDIATE,
        VERSIONS,
        TOTALS,
        BARS
    }

    @ParameterizedTest
    @EnumSource
    void restartsAtOtherParallelismsChangeNothing(Case join) {
        Pipeline pipeline = Pipeline.named("restarts");
        RowStream joined = join(join, pipeline.input("in", SCHEMA, TIME));
        joined.output("out");
        TestJob whole = TestJob.of(pipeline);
        TRADES.forEach(trade -> whole.publish("in", trade));
        List<String> expected =
                whole.finish().take("out").stream().map(Trades::show).toList();

        int[] parallelisms = {3, 1, 4};
        for (int part = 0; part < 3; part++) {
            try (Job job = pipeline.start(
                    options(settings -> {}).parallelism(parallelisms[part]).build())) {
                TRADES.subList(100 * part, 100 * part + 100).forEach(job.publisher("in")::publish);
                if (part == 2) {
                    job.finish();
                }
            }
        }
        assertThat(out()).isNotEmpty().isEqualTo(expected);
    }

    @ParameterizedTest
    @EnumSource
    void aLaterJoinFindsEveryRowThatIsWithdrawn(Case join) {
        Pipeline pipeline = Pipeline.named("chain");
        RowStream trades = pipeline.input("in", SCHEMA, TIME);
        RowStream joined = join(join, trades);
        joined.output("out");
        joined.semiJoin(trades, Join.on("symbol")).output("again");
        TestJob job = TestJob.of(pipeline);
        TRADES.forEach(trade -> job.publish("in", trade));
        job.finish().expectTable("again", job.table("out"));
    }

    @Test
    void aDeleteAndAnInsertInOneChangeLeaveNoGapInValidity() {
        Pipeline pipeline = Pipeline.named("rates");
        RowStream rates = pipeline.input("rates", SCHEMA, TIME).asChangelog();
        RowStream known = rates.semiJoin(pipeline.input("known", SCHEMA, TIME), Join.on("symbol"));
        pipeline.input("in", SCHEMA, TIME)
                .leftJoin(known, Join.asOf("symbol").prefix("r_"))
                .select("r_qty")
                .output("out");
        TestJob.of(pipeline)
                .publish("known", Trades.at(1))
                .publish("rates", Trades.trade(1, "A", 1, 7))
                .update("rates", Trades.trade(1, "A", 1, 7), Trades.trade(5, "A", 1, 8))
                .publish("in", Trades.at(3))
                .publish("in", Trades.at(6))
                .watermark(7 * Trades.SECOND)
                .expect("out", row(7), row(8))
                .delete("rates", Trades.trade(5, "A", 1, 8))
                .publish("in", Trades.at(8))
                .finish()
                .expect("out", row((Object) null));
    }

    @Test
    void aJoinAddedAfterItsTableWasLoadedNeedsATableOfItsOwn() {
        checkOneOrder(null);
        refused(() -> checkOneOrder("limits"), "'second' would start empty", "table 'limits'", "a new name");
        checkOneOrder("more limits");
        assertThat(out()).hasSize(2);
    }

    private void checkOneOrder(@Nullable String secondTable) {
        Pipeline pipeline = Pipeline.named("limits");
        JobOptions.Builder options = options(settings -> {}).inline();
        Map<String, RowStream> tables = new HashMap<>();
        Function<String, RowStream> declare = name -> {
            options.source(name, Trades.source(List.of(Trades.at(1)), false));
            return pipeline.table(name, SCHEMA);
        };
        RowStream orders = pipeline.input("in", SCHEMA, TIME)
                .semiJoin(tables.computeIfAbsent("limits", declare), Join.on("symbol"))
                .named("first");
        if (secondTable != null) {
            orders = orders.semiJoin(
                            tables.computeIfAbsent(secondTable, declare).select("qty"), Join.on("qty"))
                    .named("second");
        }
        orders.select("qty").output("out");
        try (Job job = pipeline.start(options.build())) {
            job.publisher("in").publish(Trades.at(1));
        }
    }

    private static RowStream join(Case join, RowStream trades) {
        RowStream buys = trades.where(col("qty").lt(50));
        RowStream sells = trades.where(col("qty").ge(50));
        AsOfJoin asOf = Join.asOf("symbol").prefix("r_");
        KeyJoin on = Join.on("symbol").prefix("r_");
        return switch (join) {
            case OPEN ->
                buys.upsertBy("qty").retainForever().fullJoin(sells, on).named("join");
            case EXPIRING -> buys.fullJoin(sells, on.timeToLive(ofSeconds(9))).named("join");
            case INTERVAL ->
                buys.fullJoin(
                                sells,
                                Join.interval(ofSeconds(-3), ofSeconds(5), "symbol")
                                        .prefix("r_"))
                        .named("join");
            case WINDOW ->
                buys.fullJoin(
                                sells,
                                Join.window(Windows.sliding(ofSeconds(6), ofSeconds(2)), "symbol")
                                        .prefix("r_"))
                        .named("join");
            case EXACT ->
                buys.leftJoin(sells, asOf.horizons(ofSeconds(-2), ofSeconds(0), ofSeconds(9)))
                        .named("join");
            case RETRACTING ->
                buys.leftJoin(sells, asOf.retracting().tolerance(ofSeconds(9))).named("join");
            case IMMEDIATE -> buys.leftJoin(sells, asOf.immediate()).named("join");
            case VERSIONS ->
                buys.leftJoin(sells.upsertBy("symbol").retainForever().named("latest"), asOf.retracting())
                        .named("join");
            case TOTALS ->
                buys.groupBy("symbol")
                        .aggregate(sum("qty").as("n"))
                        .named("bought")
                        .fullJoin(
                                sells.groupBy("symbol")
                                        .aggregate(sum("qty").as("n"))
                                        .named("sold"),
                                on)
                        .named("join");
            case BARS ->
                sells.leftJoin(
                                buys.groupBy("symbol")
                                        .window(Windows.tumbling(ofSeconds(2)))
                                        .aggregate(count().as("n"))
                                        .named("bars"),
                                asOf)
                        .named("join");
        };
    }

    @Test
    void aColumnThatMeetsTwoOthersHidesNeitherOfAnUnmatchedRow() {
        Pipeline pipeline = Pipeline.named("crosses");
        RowStream accounts = pipeline.input(
                        "accounts", Schema.builder().string("account").build())
                .asChangelog("account");
        RowStream deals = pipeline.input(
                        "deals",
                        Schema.builder().string("buyer").string("seller").build())
                .asChangelog("buyer");
        RowStream joined =
                accounts.fullJoin(deals, Join.on().key("account", "buyer").key("account", "seller"));
        joined.output("out");
        assertThat(joined.shape().key()).as("the two rows agree in account").isNull();
        TestJob.of(pipeline)
                .publish("accounts", "a")
                .publish("deals", "a", "b")
                .expectTable("out", row("a", null), row("a", "b"));
    }

    @ParameterizedTest
    @EnumSource(names = {"INTERVAL", "EXACT"})
    void lateRowsKeepTheirEventTime(Case join) {
        Pipeline pipeline = Pipeline.named("late");
        join(join, pipeline.input("in", SCHEMA, TIME))
                .lateRows()
                .groupBy()
                .window(Windows.tumbling(ofMinutes(10)))
                .aggregate(count().as("n"))
                .select("window_end", "n")
                .output("out");
        TestJob.of(pipeline)
                .watermark(100 * Trades.SECOND)
                .publish("in", Trades.at(1))
                .finish()
                .expect("out", row(600 * Trades.SECOND, 1));
    }

    @Test
    void anIdleSideHoldsNoJoinUp() {
        for (Join how : List.of(
                Join.asOf("symbol"),
                Join.interval(ofSeconds(-1), ofSeconds(1), "symbol"),
                Join.window(Windows.tumbling(ofSeconds(2)), "symbol"))) {
            Pipeline pipeline = Pipeline.named("idle");
            pipeline.input("in", SCHEMA, TIME)
                    .leftJoin(pipeline.input("quiet", SCHEMA, TIME), how.prefix("r_"))
                    .groupBy()
                    .window(Windows.tumbling(ofSeconds(2)))
                    .aggregate(count().as("n"))
                    .select("n")
                    .output("out");
            TestJob.of(pipeline)
                    .restoringAfterEveryStep()
                    .publish("in", Trades.at(1))
                    .watermark("in", 9 * Trades.SECOND)
                    .expectNothing("out")
                    .idle("quiet")
                    .expect("out", row(1))
                    .expectNoState();
        }
    }

    @Test
    void aTableGoesOnFromACheckpointInTheMiddleOfItsLoad() {
        List<Trades.Trade> limits = IntStream.range(0, 1_001)
                .mapToObj(i -> Trades.trade(0, "S" + i % 50, 1, i))
                .toList();
        Pipeline pipeline = Pipeline.named("limits");
        pipeline.input("in", SCHEMA, TIME)
                .join(pipeline.table("limits", SCHEMA), Join.on("symbol").prefix("r_"))
                .select("r_qty")
                .output("out");
        try (Job job = pipeline.start(options(settings -> {})
                .inline()
                .source("limits", Trades.source(limits, false))
                .build())) {
            job.poll();
        }
        try (Job job = pipeline.start(options(settings -> {})
                .parallelism(3)
                .source("limits", Trades.source(limits, false))
                .build())) {
            assertThat(job.recovery().checkpoint()).isPresent();
            IntStream.range(0, 50).forEach(i -> job.publisher("in").publish(Trades.trade(1, "S" + i, 1, 1)));
            job.finish();
        }
        assertThat(out()).hasSize(limits.size()).doesNotHaveDuplicates();
    }
}
