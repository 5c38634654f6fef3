package dev.tailrace.feeds;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.Symbol;
import dev.tailrace.core.row.TimestampField;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Made-up trades for demonstrations and tests: prices that wander, on times that are slightly out of order. The same
 * options give the same trades on any JVM, and making one allocates nothing.
 *
 * <p>Bind it to an input of {@link #SCHEMA} as a source, or call {@link #next} and publish the rows yourself. It never
 * looks at a clock: it gives trades as fast as they are taken.
 *
 * <p>Delivery: as a source, each trade enters a job with checkpoints <b>exactly once</b>, given the same options. A restart
 * makes the earlier trades again and drops them, which takes time in proportion to their number.
 *
 * <p>Threading: one thread at a time.
 */
public final class SimulatedFeed implements Source {
    /** {@code id} counts from 0 in the order of delivery. {@code price} has two decimals. */
    public static final Schema SCHEMA = Schema.builder()
            .int64("id")
            .timestamp("ts")
            .string("symbol")
            .decimal("price", 2)
            .int64("qty")
            .build();

    private static final Int64Field ID = SCHEMA.int64Field("id");
    private static final TimestampField TS = SCHEMA.timestampField("ts");
    private static final StringField SYMBOL = SCHEMA.stringField("symbol");
    private static final DecimalField PRICE = SCHEMA.decimalField("price");
    private static final Int64Field QTY = SCHEMA.int64Field("qty");

    private static final Schema POSITION = Schema.builder().int64("trades").build();
    private static final Int64Field DELIVERED = POSITION.int64Field("trades");

    private static final long SECOND = 1_000_000_000;
    private static final long ENDLESS = Long.MAX_VALUE;
    private static final int TRADES_PER_POLL = 256;
    private static final int ROUND_LOT = 100;

    private final Symbol[] symbols;
    private final long[] cents;
    private final long startNanos;
    private final long tradesPerSecond;
    private final long disorderNanos;
    private final long trades;
    private long randomState;
    private long delivered;
    private @Nullable RowBuilder position;

    private SimulatedFeed(Builder builder) {
        symbols = builder.symbols.stream().map(Symbol::of).toArray(Symbol[]::new);
        startNanos = builder.startNanos;
        tradesPerSecond = builder.tradesPerSecond;
        disorderNanos = builder.disorderNanos;
        trades = builder.trades;
        randomState = builder.seed;
        cents = new long[symbols.length];
        Arrays.setAll(cents, symbol -> 10_000 + below(40_000));
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Whether there are trades left. An endless feed always has some. */
    public boolean hasNext() {
        return delivered < trades;
    }

    /** Sets every column of a row of {@link #SCHEMA} to the next trade, and returns that row. */
    public RowBuilder next(RowBuilder row) {
        if (!hasNext()) {
            throw new IllegalStateException(
                    "The feed has given all its %d trades. Ask hasNext() first.".formatted(trades));
        }
        int symbol = (int) below(symbols.length);
        // Most trades leave the price alone; the rest move it by a cent.
        long move = below(32);
        cents[symbol] = Math.max(1, cents[symbol] + (move == 0 ? -1 : move == 1 ? 1 : 0));
        long qty = below(10) == 0 ? 1 + below(ROUND_LOT - 1) : ROUND_LOT * (1 + below(10));
        long due = delivered / tradesPerSecond * SECOND + delivered % tradesPerSecond * SECOND / tradesPerSecond;
        long lag = Math.min(due, below(disorderNanos + 1));
        return row.set(ID, delivered++)
                .set(TS, Math.addExact(startNanos, due - lag))
                .set(SYMBOL, symbols[symbol])
                .set(PRICE, cents[symbol], 2)
                .set(QTY, qty);
    }

    @Override
    public boolean bounded() {
        return trades != ENDLESS;
    }

    @Override
    public void open(SourceContext context) {
        if (!context.schema().equals(SCHEMA)) {
            throw new IllegalArgumentException(
                    "Input '%s' has the columns %s, but a simulated feed gives %s. Declare it with SimulatedFeed.SCHEMA."
                            .formatted(context.input(), context.schema(), SCHEMA));
        }
        position = context.position(POSITION);
        // Each price depends on all the trades before it, so resuming means making them again.
        RowBuilder discarded = SCHEMA.newRow();
        while (delivered < position.get(DELIVERED)) {
            next(discarded.clear());
        }
    }

    @Override
    public Progress poll(SourceContext context) {
        for (int i = 0; i < TRADES_PER_POLL && hasNext(); i++) {
            context.emit(next(context.newRow()));
        }
        requireNonNull(position).set(DELIVERED, delivered);
        return hasNext() ? Progress.EMITTED : Progress.ENDED;
    }

    /** SplitMix64, written out because the JDK does not promise to keep the sequences of its fast generators. */
    private long below(long bound) {
        randomState += 0x9E3779B97F4A7C15L;
        long bits = (randomState ^ randomState >>> 30) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ bits >>> 27) * 0x94D049BB133111EBL;
        return Math.multiplyHigh((bits ^ bits >>> 31) >>> 1, bound << 1);
    }

    /** Collects options. A wrong value fails in the call that gives it. One thread at a time. */
    public static final class Builder {
        private static final Duration MOST_DISORDER = Duration.ofDays(1);

        private long seed = 1;
        private List<String> symbols = List.of("FLUME", "MILL", "SLUICE", "WEIR");
        private long startNanos = Instant.parse("2026-01-05T14:30:00Z").getEpochSecond() * SECOND;
        private long tradesPerSecond = 100_000;
        private long disorderNanos = Duration.ofMillis(5).toNanos();
        private long trades = ENDLESS;

        private Builder() {}

        /** 1 by default. */
        public Builder seed(long seed) {
            this.seed = seed;
            return this;
        }

        /** The symbols, which trade equally often. There are four by default. */
        public Builder symbols(String... symbols) {
            if (symbols.length == 0) {
                throw new IllegalArgumentException("The feed has no symbols. Give at least one.");
            }
            this.symbols = List.of(symbols);
            return this;
        }

        /** The time of the first trade, and the earliest of any: 2026-01-05T14:30:00Z by default. */
        public Builder start(Instant start) {
            if (start.isBefore(Instant.EPOCH) || start.getEpochSecond() >= Long.MAX_VALUE / SECOND) {
                throw new IllegalArgumentException("start is %s. Give a time from 1970 to 2261.".formatted(start));
            }
            startNanos = start.getEpochSecond() * SECOND + start.getNano();
            return this;
        }

        /** The trades in each second of event time: 100,000 by default. */
        public Builder tradesPerSecond(long rate) {
            if (rate < 1 || rate > SECOND) {
                throw new IllegalArgumentException(
                        "tradesPerSecond is %d. Give a value from 1 to %d.".formatted(rate, SECOND));
            }
            tradesPerSecond = rate;
            return this;
        }

        /** The most by which a trade lies behind an earlier one: 5 ms by default. An equal delay keeps them all. */
        public Builder disorder(Duration disorder) {
            if (disorder.isNegative() || disorder.compareTo(MOST_DISORDER) > 0) {
                throw new IllegalArgumentException("disorder is %s. Give from zero to a day.".formatted(disorder));
            }
            disorderNanos = disorder.toNanos();
            return this;
        }

        /** Ends the feed after this many trades. By default it is endless. */
        public Builder trades(long count) {
            if (count < 0) {
                throw new IllegalArgumentException("trades is %d. Give zero or more.".formatted(count));
            }
            trades = count;
            return this;
        }

        public SimulatedFeed build() {
            return new SimulatedFeed(this);
        }
    }
}
