package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.sum;
import static java.time.Duration.ofNanos;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.BooleanField;
import dev.tailrace.core.row.ChangeKind;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.test.TestJob;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProcessorTest {
    private static final long MILLI = 1_000_000;
    private static final EventTime TIME = EventTime.of("ts").delay(ofNanos(1000 * MILLI));
    private static final Schema ORDER =
            Schema.builder().timestamp("ts").int64("id").string("account").build();
    private static final Schema ACK =
            Schema.builder().timestamp("ts").int64("order_id").build();
    private static final Schema NUMBER = Schema.builder().int64("n").build();
    private static final Int64Field N = NUMBER.int64Field("n");

    record Order(long ts, long id, String account) {}

    record Ack(long ts, long order_id) {}

    record Count(long n) {}

    private final Pipeline pipeline = Pipeline.named("processors");
    private final GroupedStream orders = pipeline.input("orders", ORDER, TIME).groupBy("id");
    private final Processor numbers = pipeline.processor("numbers", NUMBER);

    private static Order order(long ts, long id) {
        return new Order(ts, id, "an account with a long name");
    }

    private static void emit(ProcessorContext ctx, long n) {
        ctx.emit(ctx.newRow().set(N, n));
    }

    private static List<Count> counts(long... values) {
        return Arrays.stream(values).mapToObj(Count::new).toList();
    }

    private TestJob start(boolean restoring) {
        numbers.output("out");
        return TestJob.of(pipeline).restoringAfterEveryStep(restoring);
    }

    private static void refused(ThrowingCallable call, String... words) {
        assertThatThrownBy(call).hasMessageContainingAll(words);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anAbsentAckIsReportedOnceWithItsOrderAndLateRowsAreKeptApart(boolean restoring) {
        Pipeline alerts = Pipeline.named("alerts");
        GroupedStream acks = alerts.input("acks", ACK, TIME).groupBy("order_id");
        Processor noAck = alerts.processor("no-ack", ORDER).inEventTimeOrder();
        ValueState pending = noAck.value("pending", ORDER);
        noAck.on(alerts.input("orders", ORDER, TIME).groupBy("id"), (order, ctx) -> {
            ctx.put(pending, order);
            ctx.setEventTimer(ctx.eventTime() + 500);
        });
        noAck.on(acks, (ack, ctx) -> ctx.forgetKey());
        noAck.onTimer(ctx -> {
            ctx.emit(ctx.get(pending));
            ctx.forgetKey();
        });
        noAck.output("alerts");
        noAck.lateRows(acks).output("late acks");
        noAck.stream().lateRows().output("late orders");

        TestJob job = TestJob.of(alerts)
                .restoringAfterEveryStep(restoring)
                .publish("acks", new Ack(20, 2))
                .publish("orders", order(0, 1))
                .publish("orders", order(0, 2))
                .publish("orders", order(0, 3))
                .watermark(500)
                .expectNothing("alerts")
                .publish("acks", new Ack(500, 3))
                .publish("acks", new Ack(499, 1))
                .publish("orders", order(30, 4))
                .watermark(501)
                .expect("alerts", order(0, 1))
                .expect("late acks", new Ack(499, 1))
                .expect("late orders", order(30, 4))
                .expectNoState()
                .finish()
                .expectNothing("alerts");
        assertThat(job.metrics().operator("no-ack").lateRows()).isEqualTo(2);
    }

    @Test
    void aPreTradeCheckAnswersEachCallAndKeepsItsBookThroughARestart() {
        Schema amount = Schema.builder().string("account").int64("qty").build();
        Schema bookRow = Schema.builder().int64("limit").int64("used").build();
        Schema verdict = Schema.builder().bool("ok").build();
        Int64Field qty = amount.int64Field("qty");
        Int64Field limit = bookRow.int64Field("limit");
        Int64Field used = bookRow.int64Field("used");
        BooleanField accepted = verdict.booleanField("ok");
        Pipeline gate = Pipeline.named("gate");
        Processor risk = gate.processor("risk", verdict);
        ValueState book = risk.value("book", bookRow);
        risk.on(
                gate.input("limits", amount).groupBy("account"),
                (row, ctx) -> ctx.edit(book).set(limit, row.get(qty)));
        risk.on(gate.input("orders", amount).groupBy("account"), (row, ctx) -> {
            boolean ok =
                    row.get(qty) <= ctx.get(book).get(limit) - ctx.get(book).get(used);
            if (ok) {
                ctx.edit(book).add(used, row.get(qty));
            }
            ctx.emit(ctx.newRow().set(accepted, ok));
        });
        risk.output("verdicts");
        MemoryDisk disk = new MemoryDisk();
        Supplier<Job> start = () -> gate.start(JobOptions.builder()
                .inline()
                .sink("verdicts", Sinks.reply())
                .checkpoints(disk.checkpoints(settings -> {}))
                .build());
        LongFunction<RowBuilder> of =
                n -> amount.newRow().setObject("account", "A1").set(qty, n);

        try (Job job = start.get()) {
            assertThat(job.publisher("orders").call(of.apply(1)).get(accepted)).isFalse();
            assertThat(job.metrics().operator("risk").stateEntries())
                    .as("a read stores nothing")
                    .isZero();
            job.publisher("limits").publish(of.apply(100));
            assertThat(job.publisher("orders").call(of.apply(60)).get(accepted)).isTrue();
        }
        try (Job job = start.get()) {
            assertThat(job.publisher("orders").call(of.apply(41)).get(accepted)).isFalse();
            assertThat(job.publisher("orders").call(of.apply(40)).get(accepted)).isTrue();
        }
    }

    @Test
    void aTimeToLiveBoundsTheStateOfEndlessKeysAndTheirTimers() {
        ValueState seen = numbers.timeToLive(ofNanos(100 * MILLI)).value("seen", NUMBER);
        numbers.on(orders, (order, ctx) -> {
            ctx.edit(seen).add(N, 1);
            ctx.setEventTimer(Long.MAX_VALUE);
        });
        numbers.onTimer(ctx -> emit(ctx, 0));
        TestJob job = start(false);
        for (long id = 0; id < 20_000; id++) {
            job.publish("orders", order(id * MILLI, id)).publish("orders", order(id * MILLI, id));
        }
        // A value, a timer and a deadline for each key within the delay and the time to live.
        assertThat(job.metrics().operator("numbers").stateEntries()).isEqualTo(3 * 1101);
        job.finish().expectNothing("out").expectNoState();
        assertThat(pipeline.explain()).contains("forgotten", "of event time").doesNotContain("no bound");
    }

    @Test
    void thePlanFlagsStateWithNoBound() {
        numbers.value("seen", NUMBER);
        numbers.on(orders, (order, ctx) -> {}).output("out");
        assertThat(pipeline.explain()).contains("value 'seen'; its state has no bound");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void withNoEventTimeKeysExpireByTheClock(boolean restoring) {
        ValueState total = numbers.timeToLive(ofNanos(10 * MILLI)).value("total", NUMBER);
        numbers.on(
                pipeline.input("in", NUMBER).groupBy("n"),
                (row, ctx) -> ctx.emit(ctx.edit(total).add(N, 1)));
        start(restoring)
                .publish("in", 7L)
                .clock(9 * MILLI)
                .publish("in", 7L)
                .clock(18 * MILLI)
                .publish("in", 7L)
                .clock(28 * MILLI)
                .expectNoState()
                .publish("in", 7L)
                .expect("out", counts(1, 2, 3, 1));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void processingTimersAreDeduplicatedCancelledAndFiredAtTheEndOnce(boolean restoring) {
        numbers.timeToLive(ofNanos(1)).on(orders, (order, ctx) -> {
            LongStream.of(5, 3, 5, 4).forEach(millis -> ctx.setProcessingTimer(ctx.processingTime() + millis * MILLI));
            ctx.cancelProcessingTimer(4 * MILLI);
        });
        numbers.onProcessingTimer(ctx -> {
            emit(ctx, ctx.timerTime() / MILLI * (ctx.inputEnded() ? -1 : 1));
            ctx.setProcessingTimer(ctx.timerTime() + 10 * MILLI);
        });
        start(restoring)
                .publish("orders", order(0, 1))
                .clock(2 * MILLI)
                .expectNothing("out")
                .clock(3 * MILLI)
                .expect("out", counts(3))
                .clock(14 * MILLI)
                .expect("out", counts(5, 13))
                .finish()
                .expect("out", counts(-15, -23))
                .expectNoState();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatTimersEmitIsNeverLateDownstream(boolean restoring) {
        numbers.on(orders, (order, ctx) -> {
            ctx.setProcessingTimer(MILLI);
            ctx.setEventTimer(59);
        });
        numbers.onTimer(ctx -> emit(ctx, ctx.eventTime())).onProcessingTimer(ctx -> emit(ctx, ctx.eventTime()));
        numbers.stream()
                .groupBy()
                .window(Windows.tumbling(ofNanos(60)))
                .aggregate(sum("n").as("n"))
                .select("n")
                .output("sums");
        start(restoring)
                .publish("orders", order(1, 1))
                .watermark(59)
                .expectNothing("out")
                .watermark(70)
                .expect("sums", counts(59))
                .finish()
                .expect("sums", counts(70));
    }

    @Test
    void anEventTimerThatKeepsSettingAnotherStopsWithTheKeysLastRow() {
        numbers.inEventTimeOrder().on(orders, (order, ctx) -> {
            if (ctx.eventTime() == 0) {
                ctx.setEventTimer(10);
            }
        });
        numbers.onTimer(ctx -> {
            emit(ctx, ctx.timerTime());
            ctx.setEventTimer(ctx.timerTime() + 10);
        });
        start(true)
                .publish("orders", order(0, 1))
                .publish("orders", order(35, 1))
                .finish()
                .expect("out", counts(10, 20, 30))
                .expectNoState();
    }

    @Test
    void aTimerCannotSetItsOwnTimeAgain() {
        numbers.on(orders, (order, ctx) -> ctx.setEventTimer(1)).onTimer(ctx -> ctx.setEventTimer(1));
        refused(() -> start(false).publish("orders", order(0, 1)).watermark(2), "numbers", "Set a later time");
    }

    @Test
    void handlersSeeTheWholeChangelogAndCanEmitToASideOutput() {
        RowStream totals = orders.aggregate(count().as("n"));
        Int64Field n = totals.schema().int64Field("n");
        SideOutput old = numbers.sideOutput("old", totals.schema());
        numbers.on(totals.groupBy("id"), (row, ctx) -> {
            if (row.kind() == ChangeKind.UPDATE_BEFORE) {
                ctx.emit(old, row);
            } else {
                emit(ctx, row.kind() == ChangeKind.INSERT ? row.get(n) : -row.get(n));
            }
        });
        numbers.stream(old).select("n").output("old");
        start(true)
                .publish("orders", order(0, 1))
                .publish("orders", order(0, 1))
                .expect("out", counts(1, -2))
                .expect("old", counts(1));
    }

    @Test
    void mapKeysAreCanonicalAndNewValuesAreNullOrZero() {
        Schema point = Schema.builder().float64("x").string("a").string("b").build();
        Schema held = Schema.builder().int64("n").string("note").nullable().build();
        MapState map = numbers.map("map", point, held);
        numbers.on(orders, (order, ctx) -> {
            RowBuilder key = ctx.newKey(map)
                    .setObject("x", 0.0)
                    .setObject("a", "the first text")
                    .setObject("b", "the second text");
            assertThat(ctx.edit(map, key).toString())
                    .isEqualTo(held.newRow()
                            .setObject("n", 0L)
                            .setObject("note", null)
                            .toString());
            key = ctx.newKey(map)
                    .setObject("b", "the second text")
                    .setObject("a", "the first text")
                    .setObject("x", -0.0);
            emit(ctx, ctx.has(map, key) ? ctx.size(map) : 0);
        });
        start(false).publish("orders", order(0, 1)).expect("out", counts(1));
    }

    @Test
    void staleContextsAndRowsFail() {
        ValueState value = numbers.value("value", NUMBER);
        ListState list = numbers.list("list", NUMBER);
        MapState map = numbers.map("map", NUMBER, NUMBER);
        List<ThrowingCallable> later = new ArrayList<>();
        numbers.on(orders, (order, ctx) -> {
            RowBuilder edited = ctx.edit(value);
            ctx.append(list, edited);
            Row first = ctx.get(list, 0);
            IntStream.range(0, 7).forEach(i -> ctx.get(list, 0));
            assertThat(first.get(N)).isZero();
            Row last = ctx.get(list, 0);
            refused(() -> first.get(N), "valid only");
            RowBuilder one = ctx.edit(map, ctx.newKey(map).set(N, 1));
            ctx.edit(map, ctx.newKey(map).set(N, 2));
            refused(() -> one.add(N, 1), "valid only");
            refused(() -> ctx.emit(one), "no longer valid");
            later.addAll(List.of(
                    () -> edited.add(N, 1),
                    () -> last.get(N),
                    ctx::key,
                    ctx::forgetKey,
                    () -> ctx.get(value),
                    () -> emit(ctx, 1)));
        });
        start(false).publish("orders", order(0, 1));
        assertThat(later)
                .hasSize(6)
                .allSatisfy(use -> assertThatThrownBy(use)
                        .isInstanceOf(IllegalStateException.class)
                        .hasMessageContaining("the call that it was handed to"));
    }

    @Test
    void aHandlersMistakesSayTheCure() {
        Processor other = pipeline.processor("other", NUMBER);
        ValueState foreign = other.value("theirs", NUMBER);
        other.on(orders, (order, ctx) -> {}).stream();
        ListState list = numbers.list("list", NUMBER);
        numbers.on(pipeline.input("in", ACK).groupBy("order_id"), (ack, ctx) -> {
            refused(() -> ctx.get(foreign), "value 'theirs' belongs to another processor");
            refused(() -> ctx.emit(ack), "This output takes rows of");
            refused(() -> ctx.emit(ctx.newRow()), "no value for: n");
            refused(() -> ctx.append(list, ack), "list 'list' holds rows of");
            refused(() -> ctx.removeFirst(list), "has 0 rows");
            refused(() -> ctx.setEventTimer(1), "onTimer");
            refused(ctx::eventTime, "EventTime.of");
            refused(ctx::processingTime, "withClock");
            refused(ctx::timerTime, "for a row");
            emit(ctx, 1);
        });
        start(false).publish("in", new Ack(0, 1)).expect("out", counts(1));
    }

    @Test
    void mistakesInBuildingAreRefused() {
        BiConsumer<Row, ProcessorContext> nothing = (row, ctx) -> {};
        RowStream untimed = pipeline.input("untimed", ORDER);
        refused(numbers::stream, "has no input");
        numbers.on(orders, nothing).value("state", NUMBER);
        refused(pipeline::explain, "'numbers' is not complete");
        refused(() -> numbers.on(untimed.groupBy("account"), nothing), "same types");
        refused(
                () -> numbers.on(Pipeline.named("other").input("in", ORDER).groupBy("id"), nothing),
                "another pipeline");
        refused(() -> numbers.list("state", NUMBER), "already has", "'state'");
        refused(() -> numbers.timeToLive(Duration.ZERO), "time to live");
        refused(() -> numbers.lateRows(orders), "inEventTimeOrder");
        IntStream.range(1, 64).forEach(i -> numbers.value("state " + i, NUMBER));
        refused(() -> numbers.value("one more", NUMBER), "limit of 64");
        numbers.stream();
        refused(() -> numbers.on(orders, nothing), "is complete");
        refused(
                pipeline.processor("a", NUMBER)
                        .on(untimed.groupBy("id"), nothing)
                        .onTimer(ctx -> {})::stream,
                "needs event time");
        refused(
                pipeline.processor("b", NUMBER)
                        .inEventTimeOrder()
                        .on(orders.aggregate(count()).groupBy("id"), nothing)::stream,
                "updates its rows");
    }

    @Test
    void stateIsRestoredByNameAndNeverIntoAnotherSchema() {
        MemoryDisk disk = new MemoryDisk();
        JobOptions options = JobOptions.builder()
                .inline()
                .checkpoints(disk.checkpoints(settings -> {}))
                .sink("out", disk.sink((row, context) -> Trades.show(row)))
                .build();
        for (Pipeline each : List.of(
                counter(NUMBER, "count"), counter(NUMBER, "count", "spare"), counter(NUMBER, "spare", "count"))) {
            try (Job job = each.start(options)) {
                job.publisher("in").publish(new Count(1));
            }
        }
        assertThat(disk.texts("out")).containsExactly("1", "2", "3");

        Pipeline changed = counter(ACK, "count", "spare");
        assertThat(changed.dryRun(options).incompatible()).containsExactly("counter");
        assertThat(counter(NUMBER, "count").dryRun(options).incompatible()).containsExactly("counter");
        refused(() -> changed.start(options), "counter", "value 'spare'");
    }

    private static Pipeline counter(Schema spare, String... states) {
        Pipeline pipeline = Pipeline.named("counter");
        Processor counter = pipeline.processor("counter", NUMBER);
        List<ValueState> values = Arrays.stream(states)
                .map(name -> counter.value(name, name.equals("count") ? NUMBER : spare))
                .toList();
        ValueState count = values.get(List.of(states).indexOf("count"));
        counter.on(
                        pipeline.input("in", NUMBER).groupBy("n"),
                        (row, ctx) -> ctx.emit(ctx.edit(count).add(N, 1)))
                .output("out");
        return pipeline;
    }
}
