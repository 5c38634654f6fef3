package dev.tailrace.feeds;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.Symbol;
import dev.tailrace.feeds.MarketSource.Pace;
import dev.tailrace.feeds.OrderSource.Event;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A made-up market and a desk that trades in it, as feeds that share one path of prices. The same options give the same
 * rows on any JVM, and making one allocates nothing. Times are whole milliseconds, and in order except on the tape.
 *
 * <p>Each method gives a new source, for one input of one job. Each row enters a job with checkpoints <b>exactly once</b>,
 * given the same options. Immutable.
 */
public final class SimulatedMarket {
    /** {@code id, ts, symbol, price, qty}. */
    public static final Schema TRADE = SimulatedFeed.SCHEMA;

    /** {@code ts, symbol, bid, ask}. */
    public static final Schema QUOTE = QuoteSource.SCHEMA;

    /**
     * {@code ts, order_id, account, symbol, venue, side, price, qty}; {@code side} is 1 to buy and -1 to sell. An
     * acknowledgement, fill or cancel repeats its order, with a time of its own.
     */
    public static final Schema ORDER = OrderSource.SCHEMA;

    private final MarketModel model;
    private final Pace pace;

    private SimulatedMarket(MarketModel model, Pace pace) {
        this.model = model;
        this.pace = pace;
    }

    public static Builder builder() {
        return new Builder();
    }

    /**
     * About 250 {@link #TRADE}s a second, for an input with {@code upsertBy("id")}. One in 500 is printed 1.5 s late, one
     * has its price corrected after 2 s, and one is deleted after 3 s.
     */
    public Source trades() {
        return new TapeSource(model, pace);
    }

    /** 1,000 {@link #QUOTE}s a second. */
    public Source quotes() {
        return new QuoteSource(model, pace);
    }

    /** About 250 {@link #ORDER}s a second, from accounts A1 to A4, each priced a cent better for the desk than the mid. */
    public Source orders() {
        return new OrderSource(model, pace, Event.ORDER);
    }

    /** Acknowledgements, after 2 ms. One order in 1,000 waits 800 ms, and one is never heard of again. */
    public Source acks() {
        return new OrderSource(model, pace, Event.ACK);
    }

    /**
     * Whole fills, 20 ms after the acknowledgement: of half the orders, but only one in 50 of account A4's. The venues are
     * BROOK, DELTA and RAPIDS, where the price tends to move against a fill.
     */
    public Source fills() {
        return new OrderSource(model, pace, Event.FILL);
    }

    /** Cancels of the acknowledged orders that are not filled, 20 ms after the acknowledgement. */
    public Source cancels() {
        return new OrderSource(model, pace, Event.CANCEL);
    }

    /** Collects options. A wrong value fails in the call that gives it. One thread at a time. */
    public static final class Builder {
        private static final Instant START = Instant.parse("2026-01-05T14:30:00Z");
        private static final Duration LONGEST = Duration.ofDays(365);

        private long seed = 1;
        private List<Symbol> symbols =
                Stream.of("FLUME", "MILL", "SLUICE", "WEIR").map(Symbol::of).toList();
        private long steps = Long.MAX_VALUE;
        private @Nullable LongSupplier clock;

        private Builder() {}

        /** 1 by default. */
        public Builder seed(long seed) {
            this.seed = seed;
            return this;
        }

        /** The symbols, which are equally busy. There are four by default. */
        public Builder symbols(String... symbols) {
            if (symbols.length == 0) {
                throw new IllegalArgumentException("The market has no symbols. Give at least one.");
            }
            this.symbols = Stream.of(symbols).map(Symbol::of).toList();
            return this;
        }

        /** Closes the market after this long. What is still owed then, such as a cancel, follows. By default it stays open. */
        public Builder duration(Duration duration) {
            if (duration.isNegative() || duration.compareTo(LONGEST) > 0) {
                throw new IllegalArgumentException("duration is %s. Give from zero to 365 days.".formatted(duration));
            }
            steps = duration.toMillis();
            return this;
        }

        /**
         * Opens the market when it is built, and gives each row when the system clock reaches it. By default it opens at
         * 2026-01-05T14:30:00Z and gives rows as fast as they are taken.
         */
        public Builder live() {
            return live(() -> System.currentTimeMillis() * 1_000_000);
        }

        /** As {@link #live()}, by this clock. */
        public Builder live(LongSupplier epochNanos) {
            clock = requireNonNull(epochNanos);
            return this;
        }

        public SimulatedMarket build() {
            long start = clock == null ? START.toEpochMilli() * 1_000_000 : clock.getAsLong();
            return new SimulatedMarket(new MarketModel(seed, symbols, steps), new Pace(start, clock));
        }
    }
}
