package dev.tailrace.cli.manual;

import static dev.tailrace.cli.manual.Desk.MINUTE;
import static dev.tailrace.cli.manual.Desk.TIME;
import static dev.tailrace.cli.manual.Desk.TRADE;
import static dev.tailrace.operators.Aggregates.*;
import static dev.tailrace.operators.Expressions.*;
import static dev.tailrace.operators.test.TestRow.row;
import static java.math.RoundingMode.HALF_EVEN;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tailrace.core.row.Float64Field;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Approximate;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.UserAggregate;
import dev.tailrace.operators.UserScalar;
import dev.tailrace.operators.Windows;
import dev.tailrace.operators.test.TestJob;
import dev.tailrace.sql.Sql;
import org.junit.jupiter.api.Test;

class AggregatePagesTest {
    private static final Schema FILL = Schema.builder()
            .string("symbol")
            .string("account")
            .string("side")
            .decimal("price", 2)
            .int64("qty")
            .build();

    private final Pipeline pipeline = Pipeline.named("page");

    @Test
    void aggregatesByKey() {
        RowStream trades = pipeline.input("trades", FILL);
        RowStream totals = trades.groupBy("symbol")
                .aggregate(
                        vwap("price", "qty"),
                        countDistinct("account").as("accounts"),
                        sum("qty").filter(col("side").eq("buy")).as("bought"));
        totals.output("out");
        buyAndSell().expectTable("out", row("A", "11", 2, 300));
    }

    @Test
    void anAggregateOfYourOwn() {
        RowStream returns = pipeline.input(
                "returns", Schema.builder().string("fund").float64("growth").build());
        Schema in = Schema.builder().float64("x").build();
        Schema state = Schema.builder().float64("logs").int64("n").build();
        Float64Field X = in.float64Field("x");
        Float64Field LOGS = state.float64Field("logs");
        Int64Field N = state.int64Field("n");

        UserAggregate geometricMean = UserAggregate.builder("geomean", in, state, in)
                .add((acc, row) ->
                        acc.set(LOGS, acc.get(LOGS) + Math.log(row.get(X))).set(N, acc.get(N) + 1))
                .retract((acc, row) ->
                        acc.set(LOGS, acc.get(LOGS) - Math.log(row.get(X))).set(N, acc.get(N) - 1))
                .merge((acc, other) ->
                        acc.set(LOGS, acc.get(LOGS) + other.get(LOGS)).set(N, acc.get(N) + other.get(N)))
                .result((acc, out) -> out.set(X, Math.exp(acc.get(LOGS) / acc.get(N))))
                .build();

        RowStream means = returns.groupBy("fund").aggregate(geometricMean.of("growth"));
        means.output("out");
        Row mean = TestJob.of(pipeline)
                .publish("returns", "F", 2.0)
                .publish("returns", "F", 8.0)
                .table("out")
                .get(0);
        assertThat((Double) mean.getObject(means.schema().fields().get(1))).isCloseTo(4, within(1e-9));
    }

    @Test
    void expressions() {
        RowStream trades = pipeline.input("trades", FILL);
        RowStream positions = trades.where(col("qty").gt(0).and(col("price").ge(decimal("0.01"))))
                .select(
                        col("symbol"),
                        col("price"),
                        col("qty"),
                        when(col("side").eq("buy")).then(1).otherwise(-1).as("sign"))
                .groupBy("symbol")
                .aggregate(
                        sum(col("qty").times(col("sign"))).as("position"),
                        vwap("price", "qty").rounded(4, HALF_EVEN));
        positions.output("out");
        buyAndSell().expectTable("out", row("A", 200, "11"));
    }

    @Test
    void aFunctionOfYourOwn() {
        RowStream trades = pipeline.input("trades", TRADE);
        Schema number = Schema.builder().int64("n").build();
        Int64Field n = number.int64Field("n");
        UserScalar lots = UserScalar.define("lots", number, number, (in, out) -> out.set(n, in.get(n) / 100));

        RowStream large = trades.where(lots.of("qty").gt(5));
        large.select("qty").output("out");
        TestJob.of(pipeline)
                .publish("trades", 0, "A", "10", 599)
                .publish("trades", 0, "A", "10", 600)
                .expect("out", row(600));
    }

    @Test
    void aFunctionOfYourOwnInSql() {
        RowStream trades = pipeline.input("trades", TRADE);
        Schema number = Schema.builder().int64("n").build();
        Int64Field n = number.int64Field("n");
        UserScalar lots = UserScalar.define("lots", number, number, (in, out) -> out.set(n, in.get(n) / 100));

        RowStream sizes =
                Sql.on(pipeline).stream("trades", trades).function(lots).query("SELECT symbol, lots(qty) FROM trades");
        sizes.output("out");
        TestJob.of(pipeline).publish("trades", 0, "A", "10", 600).expect("out", row("A", 6));
    }

    @Test
    void sqlFromJava() {
        RowStream trades = pipeline.input("trades", TRADE, TIME);
        RowStream volumes = Sql.on(pipeline).stream("trades", trades, "ts")
                .query("SELECT symbol, SUM(qty) AS volume FROM trades GROUP BY symbol");
        volumes.where(col("volume").gt(1_000)).output("busy");
        TestJob.of(pipeline)
                .publish("trades", 0, "A", "10", 600)
                .expectNothing("busy")
                .publish("trades", 1, "A", "10", 600)
                .expectTable("busy", row("A", 1_200));
    }

    @Test
    void sketches() {
        RowStream requests = pipeline.input(
                "requests",
                Schema.builder()
                        .timestamp("ts")
                        .string("site")
                        .string("user")
                        .string("url")
                        .int64("latency")
                        .build(),
                TIME);
        Approximate.Top pages = Approximate.top("url", 3);

        RowStream load = requests.groupBy("site")
                .window(Windows.sliding(ofMinutes(5), ofMinutes(1)))
                .aggregate(
                        Approximate.countDistinct("user").as("users"),
                        Approximate.quantile("latency", 0.999).as("slow"),
                        pages.value(1).as("busiest"),
                        pages.count(1).as("hits"));
        load.select("users", "slow", "busiest", "hits").output("out");
        TestJob.of(pipeline)
                .publish("requests", 0, "s", "u1", "/", 5)
                .publish("requests", 1, "s", "u2", "/", 9)
                .watermark(MINUTE)
                .expect("out", row(2, 9, "/", 2));
    }

    private TestJob buyAndSell() {
        return TestJob.of(pipeline)
                .publish("trades", "A", "a1", "buy", "10", 300)
                .publish("trades", "A", "a2", "sell", "14", 100);
    }
}
