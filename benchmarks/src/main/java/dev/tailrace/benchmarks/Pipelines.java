package dev.tailrace.benchmarks;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.first;
import static dev.tailrace.operators.Aggregates.last;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.min;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Aggregates.vwap;
import static dev.tailrace.operators.Expressions.col;
import static java.time.Duration.ofMillis;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.Windows;
import dev.tailrace.sql.Sql;
import java.math.RoundingMode;
import java.time.Duration;

/** The workloads as a user would write them. Prices are decimals, and a tick is one unit of their last place. */
final class Pipelines {
    static final int SCALE = 4;
    static final String STORE = "store";
    static final Schema TRADE = Schema.builder()
            .timestamp("ts")
            .int64("id")
            .string("symbol")
            .decimal("price", SCALE)
            .int64("qty")
            .build();

    static final long NANOS_PER_MS = 1_000_000;
    /** A watermark that ends every window of any trial. */
    static final long AFTER_THE_FEED = (Feed.EPOCH_MS + Duration.ofDays(1).toMillis()) * NANOS_PER_MS;

    private static final TimestampField TS = TRADE.timestampField("ts");
    private static final Int64Field ID = TRADE.int64Field("id");
    private static final StringField SYMBOL = TRADE.stringField("symbol");
    private static final DecimalField PRICE = TRADE.decimalField("price");
    private static final Int64Field QTY = TRADE.int64Field("qty");

    private Pipelines() {}

    static RowBuilder fill(RowBuilder row, Trade trade) {
        return fill(row, trade.time, trade.row, trade.symbol, trade.price, trade.qty);
    }

    static RowBuilder fill(RowBuilder row, long millis, long id, String symbol, long price, long qty) {
        return row.set(TS, millis * NANOS_PER_MS)
                .set(ID, id)
                .set(SYMBOL, symbol)
                .set(PRICE, price, SCALE)
                .set(QTY, qty);
    }

    /** If {@code stored}, each result goes first to the output {@link #STORE}. */
    static Pipeline of(Workload workload, Results results, boolean stored) {
        return switch (workload) {
            case SIGNAL -> signal(results, stored);
            case ASOF -> TradesAndQuotes.pipeline(results, stored);
            case SLIDING -> sliding(ofMillis(workload.windowMs), ofMillis(Workload.SLIDE_MS), results, stored);
            case BARS_SQL -> barsInSql(results, stored);
            case BARS, BARS_1M_KEYS -> bars(ofMillis(workload.windowMs), results, stored);
        };
    }

    static Pipeline bars(Duration window, Results results, boolean stored) {
        Pipeline pipeline = Pipeline.named("bars");
        deliver(barsIn(pipeline, window), results, stored);
        return pipeline;
    }

    static RowStream barsIn(Pipeline pipeline, Duration window) {
        return pipeline.input("trades", TRADE, EventTime.of("ts").delay(ofMillis(Workload.WATERMARK_DELAY_MS)))
                .groupBy("symbol")
                .window(Windows.tumbling(window))
                .aggregate(
                        first("price").as("open"),
                        max("price").as("high"),
                        min("price").as("low"),
                        last("price").as("close"),
                        sum("qty").as("volume"),
                        sum(col("price").times(col("qty"))).as("notional"),
                        count().as("trades"))
                .named("bars");
    }

    private static Pipeline barsInSql(Results results, boolean stored) {
        Pipeline pipeline = Pipeline.named("bars");
        RowStream trades =
                pipeline.input("trades", TRADE, EventTime.of("ts").delay(ofMillis(Workload.WATERMARK_DELAY_MS)));
        RowStream bars = Sql.on(pipeline).stream("trades", trades, "ts").query("""
                SELECT symbol, window_start, window_end,
                       FIRST_VALUE(price) AS `open`, MAX(price) AS high, MIN(price) AS low, LAST_VALUE(price) AS `close`,
                       SUM(qty) AS volume, SUM(price * qty) AS notional, COUNT(*) AS trades
                FROM TABLE(TUMBLE(TABLE trades, DESCRIPTOR(ts), INTERVAL '1' SECOND))
                GROUP BY symbol, window_start, window_end
                """);
        deliver(bars, results, stored);
        return pipeline;
    }

    private static void deliver(RowStream bars, Results results, boolean stored) {
        if (stored) {
            bars.output(STORE);
        }
        Schema bar = bars.schema();
        StringField symbol = bar.stringField("symbol");
        TimestampField end = bar.timestampField("window_end");
        DecimalField open = bar.decimalField("open");
        DecimalField high = bar.decimalField("high");
        DecimalField low = bar.decimalField("low");
        DecimalField close = bar.decimalField("close");
        Int64Field volume = bar.int64Field("volume");
        DecimalField notional = bar.decimalField("notional");
        Int64Field trades = bar.int64Field("trades");
        bars.to(Sinks.forEach(row -> results.bar(
                row.get(symbol),
                row.get(end) / NANOS_PER_MS,
                row.get(open, SCALE),
                row.get(high, SCALE),
                row.get(low, SCALE),
                row.get(close, SCALE),
                row.get(volume),
                row.get(notional, SCALE),
                row.get(trades))));
    }

    static RowStream activityIn(Pipeline pipeline, Duration window) {
        return activityIn(pipeline, window, ofMillis(Workload.SLIDE_MS));
    }

    private static RowStream activityIn(Pipeline pipeline, Duration window, Duration slide) {
        return pipeline.input("trades", TRADE, EventTime.of("ts").delay(ofMillis(Workload.WATERMARK_DELAY_MS)))
                .groupBy("symbol")
                .window(Windows.sliding(window, slide))
                .aggregate(
                        count().as("trades"),
                        sum("qty").as("volume"),
                        max("price").as("high"));
    }

    static Pipeline sliding(Duration window, Duration slide, Results results, boolean stored) {
        Pipeline pipeline = Pipeline.named("sliding");
        RowStream activity = activityIn(pipeline, window, slide);
        if (stored) {
            activity.output(STORE);
        }
        Schema result = activity.schema();
        StringField symbol = result.stringField("symbol");
        TimestampField end = result.timestampField("window_end");
        Int64Field trades = result.int64Field("trades");
        Int64Field volume = result.int64Field("volume");
        DecimalField high = result.decimalField("high");
        activity.to(Sinks.forEach(row -> results.activity(
                row.get(symbol), row.get(end) / NANOS_PER_MS, row.get(trades), row.get(volume), row.get(high, SCALE))));
        return pipeline;
    }

    private static Pipeline signal(Results results, boolean stored) {
        Pipeline pipeline = Pipeline.named("signal");
        RowStream signals = pipeline.input("trades", TRADE)
                .where(col("qty").gt(Workload.ODD_LOT))
                .groupBy("symbol")
                .aggregate(
                        last("id").as("id"),
                        vwap("price", "qty").rounded(SCALE, RoundingMode.FLOOR).as("vwap"));
        if (stored) {
            signals.output(STORE);
        }
        StringField symbol = signals.schema().stringField("symbol");
        Int64Field id = signals.schema().int64Field("id");
        DecimalField vwap = signals.schema().decimalField("vwap");
        signals.to(Sinks.updates((row, context) -> results.signal(row.get(symbol), row.get(id), row.get(vwap, SCALE))));
        return pipeline;
    }
}
