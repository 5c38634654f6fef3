package dev.tailrace.operators;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.row.ChangeKind;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Int32Field;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The schema that most tests share, and rows of it. Times are whole seconds unless a test says otherwise. */
final class Trades {
    static final long SECOND = 1_000_000_000;
    static final Schema SCHEMA = Schema.builder()
            .timestamp("ts")
            .string("symbol")
            .decimal("price", 2)
            .int64("qty")
            .build();
    static final TimestampField TS = SCHEMA.timestampField("ts");
    static final StringField SYMBOL = SCHEMA.stringField("symbol");
    static final DecimalField PRICE = SCHEMA.decimalField("price");
    static final Int64Field QTY = SCHEMA.int64Field("qty");

    record Trade(long ts, String symbol, BigDecimal price, long qty) {}

    private Trades() {}

    static Trade trade(long seconds, String symbol, long price, long qty) {
        return new Trade(seconds * SECOND, symbol, BigDecimal.valueOf(price), qty);
    }

    static Trade at(long seconds) {
        return trade(seconds, "A", 1, 1);
    }

    static RowBuilder row(long seconds) {
        return SCHEMA.newRow()
                .set(TS, seconds * SECOND)
                .set(SYMBOL, "A")
                .set(PRICE, 1, 0)
                .set(QTY, 1);
    }

    /** Disordered, with ties in time, times before 1970, and symbols that are empty, short, long and not ASCII. */
    static List<Trade> random(Random random, int count) {
        List<String> symbols = IntStream.range(0, 1 + random.nextInt(30))
                .mapToObj(i -> switch (i % 5) {
                    case 0 -> "S" + i;
                    case 1 -> "BTC-USDT-PERPETUAL-" + i;
                    case 2 -> "Zürich€" + i;
                    case 3 -> "x".repeat(i * 9);
                    default -> i == 4 ? "" : "a\0" + i;
                })
                .toList();
        long now = -20 * SECOND;
        List<Trade> trades = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            now += random.nextInt(50) == 0 ? 15 * SECOND : random.nextInt(3) * SECOND / 4;
            trades.add(new Trade(
                    now - random.nextInt(24) * SECOND / 4,
                    symbols.get(random.nextInt(symbols.size())),
                    BigDecimal.valueOf(random.nextInt(20_000) - 1_000, 2),
                    random.nextInt(100)));
        }
        return trades;
    }

    /** A bounded source of these trades, a few to a poll. It has a position if their number is even. */
    static Source source(List<Trade> trades, boolean blocking) {
        BiConsumer<Trade, RowBuilder> writer = SCHEMA.writer(Trade.class);
        Schema place = Schema.builder().int32("next").string("note").build();
        Int32Field next = place.int32Field("next");
        return new Source() {
            private RowBuilder position = place.newRow();

            @Override
            public void open(SourceContext context) {
                if (trades.size() % 2 == 0) {
                    position = context.position(place);
                }
            }

            @Override
            public boolean bounded() {
                return true;
            }

            @Override
            public boolean blocking() {
                return blocking;
            }

            @Override
            public Progress poll(SourceContext context) {
                int end = Math.min(trades.size(), position.get(next) + 7);
                for (Trade trade : trades.subList(position.get(next), end)) {
                    RowBuilder row = context.newRow();
                    writer.accept(trade, row);
                    context.emit(row);
                }
                position.set(next, end).setObject("note", "a text too long for one word, at " + end);
                return end < trades.size() ? Progress.EMITTED : Progress.ENDED;
            }
        };
    }

    /** The named columns of each row, joined by spaces, with times in seconds and the kind of any but an insert. */
    static List<String> show(MemorySink sink, String... columns) {
        return sink.rows().stream().map(row -> show(row, List.of(columns))).toList();
    }

    static String show(Row row) {
        return show(row, row.schema().names());
    }

    private static String show(Row row, List<String> columns) {
        return (row.kind() == ChangeKind.INSERT ? "" : row.kind() + " ")
                + columns.stream().map(row::getObject).map(Trades::format).collect(Collectors.joining(" "));
    }

    private static String format(Object value) {
        if (value instanceof BigDecimal number) {
            return number.stripTrailingZeros().toPlainString();
        }
        return value instanceof Instant time ? Long.toString(time.getEpochSecond()) : String.valueOf(value);
    }

    /** Waits for another thread to make the condition true. The test's own time limit bounds it. */
    static void awaitUntil(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            if (Thread.interrupted()) {
                throw new AssertionError("The condition never held.");
            }
            LockSupport.parkNanos(50_000);
        }
    }
}
