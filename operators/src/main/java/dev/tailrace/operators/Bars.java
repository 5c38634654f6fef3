package dev.tailrace.operators;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.aggregate.RatioOfSums;
import dev.tailrace.operators.internal.expr.Types;
import dev.tailrace.operators.internal.window.GapFillSpec;
import dev.tailrace.operators.internal.window.Nesting;
import dev.tailrace.operators.internal.window.Volume;
import dev.tailrace.operators.internal.window.WindowSpec;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns trades into bars. Immutable: each option returns a new value.
 *
 * <pre>{@code
 * RowStream bars = Bars.every(ofSeconds(1)).allowLateness(ofMinutes(15)).fillGaps(ofMinutes(5))
 *         .from(trades.groupBy("symbol"));
 * }</pre>
 *
 * A bar has the key, {@code window_start}, {@code window_end}, {@code open}, {@code high}, {@code low}, {@code close},
 * {@code volume}, {@code vwap} and {@code trades}. Integers and decimals are exact, and {@code vwap} is rounded once.
 */
public final class Bars {
    private static final String TURNOVER = "turnover";
    private static final String PRICED_VOLUME = "priced_volume";
    private static final Duration LONGEST_FILL = Duration.ofDays(36_525);

    // Changed only in a copy that has not been handed out.
    /** Makes the windows, given the quantity. */
    private Function<Expression, Windows> windows;

    private String price = "price";
    private String quantity = "qty";
    private UnaryOperator<Aggregate> rounding = UnaryOperator.identity();
    private boolean turnover;
    private long fillLimit;
    private @Nullable String name;

    private Bars(Function<Expression, Windows> windows) {
        this.windows = windows;
    }

    /** Back-to-back bars of one length, aligned to the epoch in UTC. */
    public static Bars every(Duration length) {
        return in(Windows.tumbling(length));
    }

    /** A bar for each of any windows, such as the days of an exchange's time zone. */
    public static Bars in(Windows windows) {
        requireNonNull(windows);
        return new Bars(quantity -> windows);
    }

    /** Tick bars: each has this many trades, in the order they come. */
    public static Bars ofTrades(long trades) {
        return in(Windows.count(trades));
    }

    /** As {@link #ofVolume(BigDecimal)}. */
    public static Bars ofVolume(long volume) {
        return ofVolume(BigDecimal.valueOf(volume));
    }

    /**
     * Volume bars: each closes with the trade that brings it to this volume or beyond. That trade is not split, and the
     * next bar starts from zero.
     */
    public static Bars ofVolume(BigDecimal volume) {
        Volume.checkThreshold(volume);
        return new Bars(quantity -> Windows.volume(quantity, volume));
    }

    /** The default is {@code price}. */
    public Bars price(String column) {
        Bars copy = copy();
        copy.price = requireNonNull(column);
        return copy;
    }

    /** The default is {@code qty}. */
    public Bars quantity(String column) {
        Bars copy = copy();
        copy.quantity = requireNonNull(column);
        return copy;
    }

    /** As {@link Aggregate#rounded}. */
    public Bars roundVwap(int scale, RoundingMode mode) {
        requireNonNull(mode);
        Bars copy = copy();
        copy.rounding = vwap -> vwap.rounded(scale, mode);
        return copy;
    }

    /** Adds the column {@code turnover}, which {@link #rollUp} needs: the sum of price times quantity. If the price can be NULL, {@code priced_volume} follows it: the volume of the trades that have a price. */
    public Bars withTurnover() {
        Bars copy = copy();
        copy.turnover = true;
        return copy;
    }

    /** Lets late, corrected and cancelled trades revise a bar for this long after its end. The stream is then updating. */
    public Bars allowLateness(Duration period) {
        Durations.notNegative("The allowed lateness", period);
        Bars copy = copy();
        copy.windows = windows.andThen(base -> base.allowLateness(period));
        return copy;
    }

    /**
     * Gives a bar also for a window with no trade, as the watermark passes it: the previous close as all four prices,
     * no volume, no trades and a NULL {@code vwap}. The end of input fills nothing after a key's last trade. It is for
     * tumbling and daily windows.
     *
     * @param limit a window is filled if it starts less than this after the end of the key's previous bar with trades
     */
    public Bars fillGaps(Duration limit) {
        if (limit.isNegative() || limit.isZero() || limit.compareTo(LONGEST_FILL) > 0) {
            throw new IllegalArgumentException(
                    "The limit of a fill is %s. Give one from 1 ns to 100 years.".formatted(limit));
        }
        Bars copy = copy();
        copy.fillLimit = limit.toNanos();
        return copy;
    }

    /** As {@link RowStream#named}, for all the steps: the window has this name, and a fill has it with {@code -fill}. */
    public Bars named(String stepName) {
        Bars copy = copy();
        copy.name = requireNonNull(stepName);
        return copy;
    }

    /** The bars of each key. Their {@link RowStream#lateRows()} are the trades and cancels that came too late. */
    public RowStream from(GroupedStream trades) {
        List<Aggregate> columns = new ArrayList<>(List.of(Aggregates.ohlcv(price, quantity)));
        columns.add(rounding.apply(Aggregates.vwap(price, quantity)).as("vwap"));
        columns.add(Aggregates.count().as("trades"));
        if (turnover) {
            Schema schema = trades.stream().schema();
            columns.add(Aggregates.sum(turnoverOf(schema)).as(TURNOVER));
            if (schema.field(price).type().isNullable()) {
                columns.add(Aggregates.sum(quantity)
                        .filter(Expressions.col(price).isNotNull())
                        .as(PRICED_VOLUME));
            }
        }
        return finish(aggregate(trades, columns));
    }

    /**
     * Makes these bars from shorter ones, which were made {@link #withTurnover}. They equal the bars that the same trades
     * would give directly, and follow the revisions of the shorter ones. Filled bars are passed over, so ask for
     * {@link #fillGaps} here too. {@code vwap} keeps its scale and is rounded half to even, unless {@link #roundVwap}
     * says otherwise.
     */
    public RowStream rollUp(GroupedStream shorterBars) {
        RowStream shorter = shorterBars.stream();
        if (!shorter.schema().has(TURNOVER)) {
            throw new IllegalArgumentException(
                    "An exact vwap cannot be rolled up without the column 'turnover', and these bars have %s. Make them withTurnover()."
                            .formatted(shorter.schema().names()));
        }
        if (!Types.isExact(shorter.schema().field(TURNOVER).type())) {
            throw new IllegalArgumentException(
                    "Bars of floats cannot be rolled up exactly. Cast the trades' prices and quantities to decimals.");
        }
        boolean lacksPrices = shorter.schema().has(PRICED_VOLUME);
        Aggregate vwap = new Aggregate(
                        new RatioOfSums(),
                        Expressions.col(TURNOVER),
                        Expressions.col(lacksPrices ? PRICED_VOLUME : "volume"))
                .rounded(shorter.schema().field("vwap").type().scale(), RoundingMode.HALF_EVEN);
        List<Aggregate> columns = new ArrayList<>(List.of(
                Aggregates.first("open").as("open"),
                Aggregates.max("high").as("high"),
                Aggregates.min("low").as("low"),
                Aggregates.last("close").as("close"),
                Aggregates.sum("volume").as("volume"),
                rounding.apply(vwap).as("vwap"),
                Aggregates.sum("trades").as("trades")));
        if (turnover) {
            columns.add(Aggregates.sum(TURNOVER).as(TURNOVER));
            if (lacksPrices) {
                columns.add(Aggregates.sum(PRICED_VOLUME).as(PRICED_VOLUME));
            }
        }
        RowStream traded = shorter.where(Expressions.col("trades").gt(0));
        RowStream bars = aggregate(new GroupedStream(traded, shorterBars.key()), columns);
        Nesting.check(windowOf(shorter), requireNonNull(windowOf(bars)));
        return finish(bars);
    }

    private Expression turnoverOf(Schema trade) {
        DataType type = trade.field(price).type();
        if (!Types.isExact(type) || !Types.isExact(trade.field(quantity).type())) {
            return Expressions.col(price)
                    .cast(DataType.FLOAT64)
                    .times(Expressions.col(quantity).cast(DataType.FLOAT64));
        }
        // A product of integers would be an int64, which a day's turnover can overflow.
        Expression exact =
                Types.isInteger(type) ? Expressions.col(price).cast(DataType.decimal(19, 0)) : Expressions.col(price);
        return exact.times(Expressions.col(quantity));
    }

    private RowStream aggregate(GroupedStream rows, List<Aggregate> columns) {
        RowStream bars =
                rows.window(windows.apply(Expressions.col(quantity))).aggregate(columns.toArray(Aggregate[]::new));
        return name == null ? bars : bars.named(name);
    }

    private RowStream finish(RowStream bars) {
        if (fillLimit == 0) {
            return bars;
        }
        GapFillSpec fill = GapFillSpec.of(requireNonNull(windowOf(bars)), fillLimit);
        RowStream filled = new RowStream(
                bars.graph(),
                bars.graph()
                        .addOperator(fill, List.of(bars.port(), bars.lateRows().port())));
        return name == null ? filled : filled.named(name + "-fill");
    }

    /** The window that made these bars, unless they come from elsewhere. */
    private static @Nullable WindowSpec windowOf(RowStream bars) {
        if (!(bars.port().node() instanceof Node.Step step)) {
            return null;
        }
        return step.spec() instanceof GapFillSpec fill
                ? fill.window()
                : step.spec() instanceof WindowSpec window ? window : null;
    }

    private Bars copy() {
        Bars copy = new Bars(windows);
        copy.price = price;
        copy.quantity = quantity;
        copy.rounding = rounding;
        copy.turnover = turnover;
        copy.fillLimit = fillLimit;
        copy.name = name;
        return copy;
    }
}
