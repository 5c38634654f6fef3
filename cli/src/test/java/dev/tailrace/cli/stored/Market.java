package dev.tailrace.cli.stored;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Random;

/** The inputs of the stored jobs. Each row is a function of its step, and must stay so: fixtures hold the first of them. */
final class Market {
    static final List<String> INPUTS = List.of("trades", "quotes", "orders", "rates", "limits", "events", "jumpy");
    static final Schema TRADE = Schema.builder()
            .timestamp("ts")
            .string("symbol")
            .int64("id")
            .decimal("price", 12, 2)
            .int64("qty")
            .decimal("wide", 30, 8)
            .float64("x")
            .string("note")
            .nullable()
            .int32("venue")
            .bool("buy")
            .bytes("tag")
            .build();
    private static final Schema QUOTE = Schema.builder()
            .timestamp("ts")
            .string("symbol")
            .decimal("price", 12, 2)
            .build();
    private static final Schema LIMIT =
            Schema.builder().string("symbol").int64("most").build();
    private static final Schema EVENT = Schema.builder()
            .string("symbol")
            .int64("id")
            .string("action")
            .bool("buy")
            .decimal("price", 12, 2)
            .int64("qty")
            .build();

    private static final EventTime TIME = EventTime.of("ts").delay(ofMillis(700));
    private static final List<String> SYMBOLS = List.of("AAPL", "MSFT", "A-LONG-SYMBOL-É");
    private static final Instant START = Instant.parse("2024-03-15T09:30:00Z");

    /** Append-only, out of order, and now and then late. */
    final RowStream trades;

    final RowStream quotes;

    /** A changelog by id: each order is amended, and then most are deleted. */
    final RowStream orders;

    /** Upserts and deletes by symbol. */
    final RowStream rates;

    final RowStream limits;
    final RowStream events;

    /** Its limit on jumps is holding a row at the checkpoint. */
    final RowStream jumpy;

    Market(Pipeline pipeline) {
        trades = pipeline.input("trades", TRADE, TIME);
        quotes = pipeline.input("quotes", QUOTE, TIME);
        orders = pipeline.input("orders", TRADE, TIME).asChangelog("id");
        rates = pipeline.input("rates", QUOTE, TIME).upsertBy("symbol").retainForever();
        limits = pipeline.table("limits", LIMIT);
        events = pipeline.input("events", EVENT);
        jumpy = pipeline.input("jumpy", QUOTE, TIME.limitJumps(ofMinutes(1)));
    }

    static long clockAt(int step) {
        return START.getEpochSecond() * 1_000_000_000 + step * 100_000_000L;
    }

    static void publish(Job job, int step) {
        if (step == 0) {
            Publisher limits = job.publisher("limits");
            for (int i = 0; i < 2; i++) {
                limits.publish(
                        limits.newRow().setObject("symbol", SYMBOLS.get(i)).setObject("most", 5L + i));
            }
            limits.end();
        }
        Publisher trades = job.publisher("trades");
        trades.publish(row(trades, step, 0));

        Publisher quotes = job.publisher("quotes");
        switch (step % 10) {
            case 3 -> quotes.heartbeat(clockAt(step));
            case 7 -> quotes.idle();
            default -> quotes.publish(row(quotes, step, 1));
        }

        Publisher rates = job.publisher("rates");
        if (step % 7 == 6) {
            rates.delete(row(rates, step, 2));
        } else {
            rates.publish(row(rates, step, 2));
        }

        Publisher jumpy = job.publisher("jumpy");
        RowBuilder tick = row(jumpy, step, 3);
        jumpy.publish(step == StoredJob.CHECKPOINT - 1 ? tick.setObject("ts", START.plusSeconds(86_400)) : tick);

        publishOrders(job.publisher("orders"), step);
        publishEvents(job.publisher("events"), step);
    }

    private static void publishOrders(Publisher orders, int step) {
        orders.publish(row(orders, step, 4));
        if (step >= 4) {
            orders.update(row(orders, step - 4, 4), row(orders, step - 4, 5));
        }
        if (step >= 12 && step % 5 != 0) {
            orders.delete(row(orders, step - 12, 5));
        }
    }

    private static void publishEvents(Publisher events, int step) {
        events.publish(row(events, step, 6).setObject("action", "A"));
        if (step >= 20) {
            events.publish(row(events, step - 20, 6).setObject("action", step % 2 == 0 ? "D" : "E"));
        }
        if (step == StoredJob.CRASH + 5) {
            events.publish(row(events, step, 6).setObject("action", "C"));
        }
    }

    /** Sets those of a trade's columns that the publisher has. The algorithm of {@link Random} is part of its contract. */
    private static RowBuilder row(Publisher publisher, long step, int stream) {
        Random random = new Random((step * 8 + stream) * 0x9E3779B97F4A7C15L);
        int behind = step % 17 == 5 ? 1_600 : 100 * random.nextInt(5);
        List<Object> values = List.of(
                START.plusMillis(step * 100 - behind),
                SYMBOLS.get(random.nextInt(SYMBOLS.size())),
                step,
                BigDecimal.valueOf(10_000 + 25 * random.nextInt(12), 2),
                1L + random.nextInt(9),
                BigDecimal.valueOf(random.nextLong(), 8).multiply(BigDecimal.valueOf(7)),
                random.nextInt(2_000) / 7.0 - 50,
                "note-".repeat(random.nextInt(4)) + random.nextInt(3),
                random.nextInt(4) - 1,
                random.nextBoolean(),
                ("\0" + random.nextInt(3)).getBytes(UTF_8));
        RowBuilder row = publisher.newRow();
        for (String column : TRADE.names()) {
            if (row.schema().has(column)) {
                boolean missing = column.equals("note") && step % 4 == 0;
                row.setObject(column, missing ? null : values.get(TRADE.names().indexOf(column)));
            }
        }
        return row;
    }
}
