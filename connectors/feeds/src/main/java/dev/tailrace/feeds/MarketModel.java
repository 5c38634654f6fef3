package dev.tailrace.feeds;

import dev.tailrace.core.row.Symbol;
import java.util.List;

/**
 * What happens in a simulated market in each millisecond, or step. Every fact is a function of the seed and the step, so
 * separate feeds agree without sharing anything, and a restart has nothing to make again.
 */
final class MarketModel {
    static final long PROMPT_ACK = 2;
    static final long SLOW_ACK = 800;
    static final long NO_ACK = -1;
    /** From an order's acknowledgement to its fill or cancel. */
    static final long RESTING = 20;

    private static final List<Symbol> ACCOUNTS =
            List.of(Symbol.of("A1"), Symbol.of("A2"), Symbol.of("A3"), Symbol.of("A4"));
    private static final int CHURNING_ACCOUNT = 3;
    private static final List<Symbol> VENUES = List.of(Symbol.of("BROOK"), Symbol.of("DELTA"), Symbol.of("RAPIDS"));
    private static final int TOXIC_VENUE = 2;

    /** Independent draws for one step. Their names are part of what a seed means. */
    enum Draw {
        LEVEL,
        WAVE,
        QUOTE_SYMBOL,
        QUOTE_SPREAD,
        ORDER,
        SYMBOL,
        ACCOUNT,
        VENUE,
        SIDE,
        INFORMED,
        QTY,
        ACK,
        FILL,
        TRADE,
        TRADE_FATE,
        TRADE_SYMBOL,
        TRADE_QTY,
        TRADE_PRICE
    }

    private final long seed;
    private final List<Symbol> symbols;
    private final long steps;

    MarketModel(long seed, List<Symbol> symbols, long steps) {
        this.seed = mix(seed);
        this.symbols = symbols;
        this.steps = steps;
    }

    long steps() {
        return steps;
    }

    boolean isOpen(long step) {
        return step >= 0 && step < steps;
    }

    int pickSymbol(Draw draw, long step) {
        return (int) below(symbols.size(), draw, step);
    }

    Symbol symbol(int index) {
        return symbols.get(index);
    }

    /** In cents. Random waves, each four times as long and twice as high as the last, add up to a random walk. */
    long mid(int symbol, long step) {
        long hundredths = 0;
        for (int wave = 0; wave < 8; wave++) {
            int shift = 6 + 2 * wave;
            long knot = ((step >> shift) * 8 + wave) * symbols.size() + symbol;
            long from = below(200L << wave, Draw.WAVE, knot);
            long to = below(200L << wave, Draw.WAVE, knot + 8L * symbols.size());
            hundredths += from + (to - from) * (step % (1L << shift)) / (1L << shift);
        }
        return 10_000 + below(30_000, Draw.LEVEL, symbol) + hundredths / 100;
    }

    /** An order's id is the step in which it was placed. */
    boolean isOrder(long id) {
        return isOpen(id) && below(4, Draw.ORDER, id) == 0;
    }

    Symbol account(long order) {
        return ACCOUNTS.get((int) below(ACCOUNTS.size(), Draw.ACCOUNT, order));
    }

    Symbol venue(long order) {
        return VENUES.get((int) below(VENUES.size(), Draw.VENUE, order));
    }

    /** At the toxic venue, half the orders are on the wrong side of the next second's move. */
    int side(long order) {
        if (below(VENUES.size(), Draw.VENUE, order) == TOXIC_VENUE && below(2, Draw.INFORMED, order) == 0) {
            int symbol = pickSymbol(Draw.SYMBOL, order);
            return mid(symbol, order + 1_000) < mid(symbol, order) ? 1 : -1;
        }
        return below(2, Draw.SIDE, order) == 0 ? 1 : -1;
    }

    long qty(Draw draw, long step) {
        return 100 * (1 + below(10, draw, step));
    }

    long ackDelay(long order) {
        long draw = below(1_000, Draw.ACK, order);
        return draw == 0 ? NO_ACK : draw == 1 ? SLOW_ACK : PROMPT_ACK;
    }

    boolean isFilled(long order) {
        boolean churning = below(ACCOUNTS.size(), Draw.ACCOUNT, order) == CHURNING_ACCOUNT;
        return below(churning ? 50 : 2, Draw.FILL, order) == 0;
    }

    long below(long bound, Draw draw, long step) {
        return Math.multiplyHigh(
                mix(mix(seed + draw.name().hashCode()) + step * 0x9E3779B97F4A7C15L) >>> 1, bound << 1);
    }

    /** The finaliser of SplitMix64. */
    private static long mix(long value) {
        long bits = (value ^ value >>> 30) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ bits >>> 27) * 0x94D049BB133111EBL;
        return bits ^ bits >>> 31;
    }
}
