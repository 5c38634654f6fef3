package dev.tailrace.operators;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.operators.test.TestJob;
import dev.tailrace.operators.test.TestRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class OrderBookTest {
    private record Event(String symbol, String action, String id, String next, String side, long price, long size) {}

    private record Resting(String side, long price, long size) {}

    private static final Schema EVENT = Schema.builder()
            .string("symbol")
            .string("action")
            .string("id")
            .string("next")
            .nullable()
            .string("side")
            .nullable()
            .int64("price")
            .nullable()
            .int64("size")
            .nullable()
            .build();

    private static Pipeline pipeline() {
        Pipeline pipeline = Pipeline.named("book");
        OrderBook.Streams book = OrderBook.levels(2)
                .id("id")
                .newId("next")
                .on(OrderBook.Action.ADD, "A")
                .on(OrderBook.Action.CANCEL, "X")
                .on(OrderBook.Action.DELETE, "D")
                .on(OrderBook.Action.REPLACE, "U")
                .on(OrderBook.Action.EXECUTE, "E")
                .on(OrderBook.Action.CLEAR, "R")
                .from(pipeline.input("events", EVENT).groupBy("symbol"));
        book.quotes().output("quotes");
        book.executions()
                .select("resting_side", "resting_price", "executed_size", "remaining_size")
                .output("executions");
        book.rejected().select("reason").output("rejected");
        return pipeline;
    }

    @Test
    void replacesAndExecutionsNeedNoSideOrPrice() {
        try (TestJob job = TestJob.of(pipeline()).restoringAfterEveryStep()) {
            job.publish("events", "S", "A", "1", null, "S", 7, 10)
                    .publish("events", "S", "U", "1", "2", null, 8, null)
                    .publish("events", "S", "E", "2", null, null, null, 4)
                    .publish("events", "S", "E", "1", null, null, null, 4)
                    .publish("events", "S", "?", "2", null, null, null, 4)
                    .publish("events", "S", "X", "2", null, null, null, null)
                    .expect("executions", TestRow.row("ASK", 8, 4, 6))
                    .expect("rejected", TestRow.row("UNKNOWN_ORDER"), TestRow.row("UNKNOWN_ACTION"))
                    .expectNoState();
        }
    }

    @Property(tries = 15, seed = "2")
    void theBookEqualsBruteForceOnAnyThreads(@ForAll long seed) {
        Random random = new Random(seed);
        Map<String, Map<String, Resting>> books = new HashMap<>();
        List<Event> events = new ArrayList<>();
        try (TestJob job = TestJob.of(pipeline()).restoringAfterEveryStep(random.nextInt(4) == 0)) {
            for (int i = 0; i < 200; i++) {
                Event event = new Event(
                        "S" + random.nextInt(2),
                        random.nextInt(50) == 0 ? "R" : "" + "AAAXDUE".charAt(random.nextInt(7)),
                        "long-order-id-" + random.nextInt(12),
                        "long-order-id-" + random.nextInt(12),
                        random.nextBoolean() ? "B" : "S",
                        random.nextInt(6) - 2,
                        1 + random.nextInt(5));
                events.add(event);
                Map<String, Resting> book = books.computeIfAbsent(event.symbol(), symbol -> new HashMap<>());
                List<@Nullable Object> before = quote(event.symbol(), book);
                String reason = apply(event, book);
                List<@Nullable Object> after = quote(event.symbol(), book);
                job.publish("events", event)
                        .expect("quotes", after.equals(before) ? List.of() : List.of(TestRow.row(after.toArray())))
                        .expect("rejected", reason.isEmpty() ? List.of() : List.of(TestRow.row(reason)));
            }
            books.keySet().forEach(symbol -> job.publish("events", new Event(symbol, "R", "", "", "", 0, 0)));
            job.expectNoState();
        }
        assertThat(run(events, ThreadsChangeNothingTest.anyThreads(random)))
                .isNotEmpty()
                .isEqualTo(run(events, JobOptions.builder().inline()));
    }

    @Test
    void eventsAllocateNothing() {
        StringField symbol = EVENT.stringField("symbol");
        StringField action = EVENT.stringField("action");
        StringField id = EVENT.stringField("id");
        StringField next = EVENT.stringField("next");
        StringField side = EVENT.stringField("side");
        Int64Field price = EVENT.int64Field("price");
        Int64Field size = EVENT.int64Field("size");
        String[] actions = {"A", "A", "A", "E", "U", "X", "R"};
        String[] ids = {"1", "a-long-order-id", "3"};
        try (Job job = pipeline().start(options(JobOptions.builder().inline(), row -> {}))) {
            Publisher publisher = job.publisher("events");
            RowBuilder row = publisher.newRow();
            BarsTest.assertNoGarbage(i -> publisher.publish(row.set(symbol, "S")
                    .set(action, actions[(int) (i % 7)])
                    .set(id, ids[(int) (i % 3)])
                    .set(next, "4")
                    .set(side, "B")
                    .set(price, i % 5)
                    .set(size, 1 + i % 4)));
        }
    }

    private static JobOptions options(JobOptions.Builder options, Consumer<Row> quotes) {
        return options.sink("quotes", Sinks.changelog((row, context) -> quotes.accept(row)))
                .sink("executions", Sinks.changelog((row, context) -> {}))
                .sink("rejected", Sinks.changelog((row, context) -> {}))
                .build();
    }

    private static List<Row> run(List<Event> events, JobOptions.Builder options) {
        List<Row> quotes = new ArrayList<>();
        try (Job job = pipeline().start(options(options, row -> quotes.add(row.copy())))) {
            Publisher publisher = job.publisher("events");
            events.forEach(event -> publisher.publish(event));
            job.finish();
        }
        return quotes;
    }

    private static String apply(Event event, Map<String, Resting> book) {
        Resting old = book.get(event.id());
        Resting given = new Resting(event.side(), event.price(), event.size());
        if (event.action().equals("R")) {
            book.clear();
        } else if (event.action().equals("A")) {
            return book.putIfAbsent(event.id(), given) == null ? "" : "DUPLICATE_ORDER";
        } else if (old == null) {
            return "UNKNOWN_ORDER";
        } else if (event.action().equals("U")) {
            if (!event.next().equals(event.id()) && book.containsKey(event.next())) {
                return "DUPLICATE_ORDER";
            }
            book.remove(event.id());
            book.put(event.next(), given);
        } else if (event.action().equals("D") || event.size() == old.size()) {
            book.remove(event.id());
        } else if (event.size() > old.size()) {
            return "OVERSIZE";
        } else {
            book.put(event.id(), new Resting(old.side(), old.price(), old.size() - event.size()));
        }
        return "";
    }

    private static List<@Nullable Object> quote(String symbol, Map<String, Resting> book) {
        List<@Nullable Object> values = new ArrayList<>();
        values.add(symbol);
        for (int level = 0; level < 2; level++) {
            for (String side : List.of("B", "S")) {
                List<Resting> orders = book.values().stream()
                        .filter(order -> order.side().equals(side))
                        .toList();
                Long price = orders.stream()
                        .map(Resting::price)
                        .distinct()
                        .sorted(Comparator.comparingLong(each -> side.equals("B") ? -each : each))
                        .skip(level)
                        .findFirst()
                        .orElse(null);
                List<Resting> there = orders.stream()
                        .filter(order -> price != null && order.price() == price)
                        .toList();
                values.add(price);
                values.add(there.stream().mapToLong(Resting::size).sum());
                values.add(there.size());
            }
        }
        return values;
    }
}
