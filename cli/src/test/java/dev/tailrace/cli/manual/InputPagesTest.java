package dev.tailrace.cli.manual;

import static dev.tailrace.cli.manual.Desk.MINUTE;
import static dev.tailrace.cli.manual.Desk.SECOND;
import static dev.tailrace.cli.manual.Desk.TIME;
import static dev.tailrace.operators.test.TestRow.delete;
import static dev.tailrace.operators.test.TestRow.row;
import static java.time.Duration.ofMinutes;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.MapState;
import dev.tailrace.operators.MemorySink;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Processor;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.ValueState;
import dev.tailrace.operators.test.TestJob;
import java.time.Instant;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Inputs and processors. */
class InputPagesTest {
    private static final Schema ORDER =
            Schema.builder().timestamp("ts").int64("id").build();
    private static final Schema TRADE = ORDER;
    private static final Int64Field ID = TRADE.int64Field("id");

    private final Pipeline pipeline = Pipeline.named("page");
    private final MemorySink audit = Sinks.memory();

    record Order(Instant ts, long id) {}

    @Test
    void upserts() {
        RowStream trades = pipeline.input("trades", TRADE, TIME).upsertBy("id").retain(ofMinutes(16));
        trades.unmatchedDeletes().to(audit);
        trades.output("out");
        Consumer<Publisher> cancel = publisher -> {
            RowBuilder row = publisher.newRow();
            publisher.delete(row.set(ID, 42));
        };
        TestJob.of(pipeline)
                .publish("trades", 0, 42)
                .step("trades", cancel)
                .expect("out", row(0, 42), delete(0, 42))
                .step("trades", cancel);
        assertThat(audit.rows()).singleElement().hasToString("{id=42}");
    }

    @Test
    void aChangelog() {
        RowStream orders = pipeline.input("orders", ORDER, TIME).asChangelog("id");
        orders.output("out");
        Order before = new Order(Instant.EPOCH, 1);
        Order after = new Order(Instant.ofEpochSecond(1), 1);
        TestJob.of(pipeline)
                .publish("orders", before)
                .step("orders", publisher -> {
                    publisher.update(before, after);
                })
                .expectTable("out", after);
    }

    @Test
    void aLimitOnJumps() {
        RowStream trades = pipeline.input("trades", TRADE, EventTime.of("ts").limitJumps(ofMinutes(5)));
        trades.divertedJumps().to(audit);
        trades.select("id").output("out");
        TestJob.of(pipeline)
                .heartbeat("trades", 0)
                .publish("trades", 60 * MINUTE, 1)
                .publish("trades", 1, 2)
                .publish("trades", 2, 3)
                .expect("out", row(2), row(3));
        assertThat(audit.rows()).extracting(jump -> jump.get(ID)).containsExactly(1L);
    }

    @Test
    void anOrderWithNoAcknowledgement() {
        RowStream orders = pipeline.input("orders", ORDER, TIME);
        RowStream acks = pipeline.input(
                "acks", Schema.builder().timestamp("ts").int64("order_id").build(), TIME);
        Processor noAck = pipeline.processor("no-ack", ORDER).inEventTimeOrder();
        ValueState pending = noAck.value("pending", ORDER);
        noAck.on(orders.groupBy("id"), (order, ctx) -> {
            ctx.put(pending, order);
            ctx.setEventTimer(ctx.eventTime() + MILLISECONDS.toNanos(500));
        });
        noAck.on(acks.groupBy("order_id"), (ack, ctx) -> ctx.forgetKey());
        noAck.onTimer(ctx -> {
            ctx.emit(ctx.get(pending));
            ctx.forgetKey();
        });
        noAck.output("alerts");
        TestJob.of(pipeline)
                .publish("orders", 0, 1)
                .publish("orders", 0, 2)
                .publish("acks", 5, 1)
                .watermark(SECOND)
                .expect("alerts", row(0, 2))
                .expectNoState();
    }

    @Test
    void aMapIsChangedOnTheWay() {
        Schema level = Schema.builder().int64("qty").build();
        Int64Field QTY = level.int64Field("qty");
        Schema key = Schema.builder().int64("id").build();
        Processor book = pipeline.processor("book", level);
        MapState levels = book.map("levels", key, level);
        book.on(pipeline.input("orders", ORDER).groupBy(), (order, ctx) -> {
            ctx.edit(levels, ctx.newKey(levels).set(key.int64Field("id"), order.get(ID)))
                    .add(QTY, order.get(ID));
            for (Row price = ctx.firstKey(levels); price != null; price = ctx.nextKey(levels)) {
                if (ctx.get(levels, price).get(QTY) == 0) ctx.remove(levels, price);
            }
            ctx.emit(ctx.newRow().set(QTY, ctx.size(levels)));
        });
        book.output("out");
        TestJob.of(pipeline)
                .publish("orders", 0, 5)
                .publish("orders", 0, 0)
                .publish("orders", 0, 6)
                .expect("out", row(1), row(1), row(2));
    }
}
