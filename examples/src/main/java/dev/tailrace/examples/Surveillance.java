package dev.tailrace.examples;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.min;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Expressions.literal;
import static java.time.Duration.ofSeconds;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.checkpoint.Journal;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.TimestampField;
import dev.tailrace.feeds.SimulatedMarket;
import dev.tailrace.operators.MapState;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Processor;
import dev.tailrace.operators.ProcessorContext;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.SideOutput;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.Windows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Alerts that carry their evidence. It runs live, then as a backtest of its own journal, and compares the two. */
public final class Surveillance {
    private static final long ACK_WITHIN = Duration.ofMillis(500).toNanos();
    static final int MOST_PENDING = 1_000;
    private static final int FEWEST_ORDERS = 100;
    private static final int MOST_ORDERS_PER_FILL = 10;

    private static final TimestampField TS = SimulatedMarket.ORDER.timestampField("ts");
    private static final Int64Field ORDER_ID = SimulatedMarket.ORDER.int64Field("order_id");
    private static final Schema ORDER_KEY = Schema.builder().int64("order_id").build();
    private static final Int64Field KEY_ID = ORDER_KEY.int64Field("order_id");

    /** The clock moves time when a feed falls silent, which is just when an alert is needed. One that never starts goes idle. */
    private static final EventTime TIME = EventTime.of("ts")
            .delay(Duration.ofMillis(50))
            .followClock(ofSeconds(2))
            .idleAfter(ofSeconds(5));

    private Surveillance() {}

    /** Takes the seconds to run for, and a new directory for the journal. */
    public static void main(String[] args) throws IOException {
        Duration length = ofSeconds(args.length > 0 ? Long.parseLong(args[0]) : 10);
        Path directory =
                args.length > 1 ? Files.createDirectory(Path.of(args[1])) : Files.createTempDirectory("surveillance");

        List<String> live = new ArrayList<>();
        runLive(length, () -> System.currentTimeMillis() * 1_000_000, directory, alert -> {
            System.out.println(alert);
            live.add(alert);
        });
        List<String> replayed = backtest(directory);
        if (!replayed.equals(live)) {
            throw new IllegalStateException("The backtest gave other alerts: " + replayed);
        }
        System.out.printf("A backtest of the journal in %s gave the same %d alerts.%n", directory, live.size());
    }

    static Pipeline pipeline() {
        Pipeline pipeline = Pipeline.named("surveillance");
        RowStream orders = pipeline.input("orders", SimulatedMarket.ORDER, TIME);
        RowStream acks = pipeline.input("acks", SimulatedMarket.ORDER, TIME);
        RowStream fills = pipeline.input("fills", SimulatedMarket.ORDER, TIME);

        // The evidence is the order itself, also where it came too late to be watched or its account had too many open.
        Processor noAck =
                pipeline.processor("awaiting-ack", SimulatedMarket.ORDER).inEventTimeOrder();
        AckWatch watch = new AckWatch(
                noAck.map("pending", ORDER_KEY, SimulatedMarket.ORDER),
                noAck.map("early", ORDER_KEY, ORDER_KEY),
                noAck.sideOutput("over-cap", SimulatedMarket.ORDER));
        noAck.on(orders.groupBy("account"), watch::onOrder);
        noAck.on(acks.groupBy("account"), watch::onAck);
        noAck.onTimer(watch::onTimer);
        noAck.output("no-ack");
        noAck.stream().lateRows().output("unwatched");
        noAck.stream(watch.overCap()).output("over-cap");

        // The evidence is the window, the counts and the range of order ids.
        orders.select(col("ts"), col("account"), col("order_id"), literal(0).as("filled"))
                .union(fills.select(
                        col("ts"), col("account"), col("order_id"), literal(1).as("filled")))
                .groupBy("account")
                .window(Windows.tumbling(ofSeconds(5)))
                .aggregate(
                        count().filter(col("filled").eq(0)).as("orders"),
                        count().filter(col("filled").eq(1)).as("fills"),
                        min("order_id").filter(col("filled").eq(0)).as("first_order"),
                        max("order_id").filter(col("filled").eq(0)).as("last_order"))
                .named("activity")
                .where(col("orders")
                        .ge(FEWEST_ORDERS)
                        .and(col("orders").gt(col("fills").times(MOST_ORDERS_PER_FILL))))
                .output("order-to-trade");
        return pipeline;
    }

    static void runLive(Duration length, LongSupplier clock, Path directory, Consumer<String> alerts) {
        SimulatedMarket market =
                SimulatedMarket.builder().duration(length).live(clock).build();
        pipeline()
                .run(sinks(alerts)
                        .clock(clock)
                        .source("orders", market.orders())
                        .source("acks", market.acks())
                        .source("fills", market.fills())
                        .checkpoints(
                                Checkpoints.in(directory).every(ofSeconds(1)).keepJournal(Duration.ofDays(5)))
                        .build());
    }

    static List<String> backtest(Path directory) {
        List<String> alerts = new ArrayList<>();
        pipeline().run(sinks(alerts::add).replay(Journal.in(directory)).build());
        return alerts;
    }

    private static JobOptions.Builder sinks(Consumer<String> alerts) {
        JobOptions.Builder options = JobOptions.builder();
        for (String rule : List.of("no-ack", "unwatched", "over-cap", "order-to-trade")) {
            options.sink(rule, Sinks.forEach(row -> alerts.accept(rule + " " + row)));
        }
        return options;
    }

    /** One account's orders that await an ack, oldest first, and the acks of this instant, which may be ahead of their orders. */
    private record AckWatch(MapState pending, MapState early, SideOutput overCap) {
        void onOrder(Row order, ProcessorContext ctx) {
            Row id = idOf(order, pending, ctx);
            if (ctx.has(pending, id) || ctx.has(early, idOf(order, early, ctx))) {
                return;
            }
            if (ctx.size(pending) < MOST_PENDING) {
                ctx.put(pending, id, order);
                ctx.setEventTimer(ctx.eventTime() + ACK_WITHIN);
            } else {
                ctx.emit(overCap, order);
            }
        }

        void onAck(Row ack, ProcessorContext ctx) {
            ctx.remove(pending, idOf(ack, pending, ctx));
            Row id = idOf(ack, early, ctx);
            ctx.put(early, id, id);
            ctx.setEventTimer(ctx.eventTime());
        }

        void onTimer(ProcessorContext ctx) {
            ctx.clear(early);
            for (Row id = ctx.firstKey(pending); id != null; id = ctx.nextKey(pending)) {
                Row order = ctx.get(pending, id);
                if (order.get(TS) + ACK_WITHIN > ctx.timerTime()) {
                    break;
                }
                ctx.emit(order);
                ctx.remove(pending, id);
            }
        }

        private static Row idOf(Row row, MapState map, ProcessorContext ctx) {
            return ctx.newKey(map).set(KEY_ID, row.get(ORDER_ID));
        }
    }
}
