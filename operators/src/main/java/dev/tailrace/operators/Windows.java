package dev.tailrace.operators;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.window.Counted;
import dev.tailrace.operators.internal.window.CumulatingGrid;
import dev.tailrace.operators.internal.window.DayGrid;
import dev.tailrace.operators.internal.window.Division;
import dev.tailrace.operators.internal.window.GlobalGrid;
import dev.tailrace.operators.internal.window.Grid;
import dev.tailrace.operators.internal.window.Sessions;
import dev.tailrace.operators.internal.window.SlidingGrid;
import dev.tailrace.operators.internal.window.Volume;
import dev.tailrace.operators.internal.window.Windowing;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How rows fall into windows, when those give results, and how the results relate. A window holds its start and not its
 * end. Immutable: each option returns a new value, and one that does not apply is refused.
 *
 * <p>By default windows go by event time, give one final result when the watermark reaches their end, and then expire.
 */
public final class Windows {
    private static final long MAX_OVERLAP = 100_000;
    private static final Duration LONGEST = Duration.ofDays(36_525);
    private static final long SHORTEST_STEP = 1_000;

    private final Division division;

    // Changed only in a copy that has not been handed out.
    /** Makes the division, if that reads the rows. */
    private @Nullable Function<Schema, Division> bound;

    private long offset;
    private boolean staggered;
    private boolean byClock;
    private long lateness;
    private Trigger trigger = Trigger.atWatermark();
    private Accumulation accumulation = Accumulation.RETRACTING;
    private boolean paneColumns;

    private Windows(Division division) {
        this.division = division;
    }

    /** Back-to-back windows of one size, aligned to the epoch in UTC. */
    public static Windows tumbling(Duration size) {
        return sliding(size, size);
    }

    /**
     * Windows of one size that start at each multiple of the slide. If the slide is the longer they sample the stream, and
     * the rows between them are counted as skipped. A row can be in up to 100,000.
     */
    public static Windows sliding(Duration size, Duration slide) {
        long length = nanos("The size of a window", size);
        return new Windows(SlidingGrid.of(length, step("slide", length, slide)));
    }

    /** Windows that share a start and grow by a step until they reach the size, as "today so far" does. */
    public static Windows cumulating(Duration size, Duration step) {
        long length = nanos("The size of a window", size);
        long growth = step("step", length, step);
        if (length % growth != 0) {
            throw new IllegalArgumentException(
                    "Steps of %s do not add up to a window of %s. Make the size a multiple of the step."
                            .formatted(Durations.format(step), Durations.format(size)));
        }
        return length == growth ? tumbling(size) : new Windows(new CumulatingGrid(growth, length / growth));
    }

    /** Each row opens {@code [t, t + gap)}, and windows that overlap merge. Those that only touch do not. */
    public static Windows sessions(Duration gap) {
        return new Windows(new Sessions(nanos("The gap of a session", gap), null));
    }

    /** Sessions in which each row has its own gap, in nanoseconds. One that is not positive or is too long fails the row. */
    public static Windows sessions(Expression gapNanos, Duration longest) {
        requireNonNull(gapNanos);
        Windows windows = sessions(longest);
        windows.bound = input -> new Sessions(longest.toNanos(), gapNanos.bind(input));
        return windows;
    }

    /**
     * Each key's rows in runs of this many, in the order they come; the end of input closes a shorter run. Where there is
     * event time, the bounds are the narrowest that hold the rows. It takes no options.
     */
    public static Windows count(long rows) {
        if (rows < 1) {
            throw new IllegalArgumentException("A window of %d rows holds none. Give 1 or more.".formatted(rows));
        }
        return new Windows(new Counted(rows, null));
    }

    /**
     * As {@link #count}, but a run closes with the row that brings the sum of an exact quantity to the threshold or beyond.
     * That row is not split, and the next run starts from zero. NULL adds nothing.
     */
    public static Windows volume(Expression quantity, BigDecimal threshold) {
        Volume.checkThreshold(threshold);
        requireNonNull(quantity);
        Windows windows = new Windows(new Counted(0, null));
        windows.bound = input -> new Counted(0, Volume.of(quantity.bind(input), threshold));
        return windows;
    }

    /** One window that ends with the input, so on an endless stream it needs a trigger. Results have no bounds or event time. */
    public static Windows global() {
        return new Windows(new GlobalGrid());
    }

    /** Calendar days from midnight in a zone. */
    public static Windows days(ZoneId zone) {
        return days(zone, LocalTime.MIDNIGHT);
    }

    /**
     * Days from a local time, which last 23 or 25 hours when the clocks change. A start that the clocks skip is moved on by
     * the skip; one that they show twice is the first.
     */
    public static Windows days(ZoneId zone, LocalTime start) {
        if (!start.equals(start.withNano(0))) {
            throw new IllegalArgumentException("A day cannot start at %s. Give a whole second.".formatted(start));
        }
        return new Windows(new DayGrid(zone, start));
    }

    /** Moves tumbling, sliding or cumulating windows later by this much, or earlier if it is negative. */
    public Windows offset(Duration shift) {
        long period = period("offset");
        Windows copy = copy();
        long nanos = shift.isZero() ? 0 : nanos("The length of an offset", shift.abs());
        copy.offset = Math.floorMod(shift.isNegative() ? -nanos : nanos, period);
        return copy;
    }

    /** Shifts each key's windows by an amount of its own, the same in every run, so that they do not all fire at once. */
    public Windows staggered() {
        period("staggered");
        Windows copy = copy();
        copy.staggered = true;
        return copy;
    }

    /** Places each row by when the job takes it. No row is late, and results have no event time. */
    public Windows inProcessingTime() {
        checkTimed("inProcessingTime");
        Windows copy = copy();
        copy.byClock = true;
        return copy.checkLateness();
    }

    /** Keeps each window for this long after its end, so that late rows and withdrawals revise its result. */
    public Windows allowLateness(Duration period) {
        return withLateness(
                "allowLateness",
                Durations.notNegative("The allowed lateness", period).toNanos());
    }

    /** Keeps every window until the input ends, as complete output needs. Its state has no bound. */
    public Windows neverExpire() {
        return withLateness("neverExpire", Times.END);
    }

    /** The default is {@link Trigger#atWatermark()}. */
    public Windows trigger(Trigger when) {
        checkNotCounted("trigger");
        Windows copy = copy();
        copy.trigger = requireNonNull(when);
        return copy;
    }

    /** The default is {@link Accumulation#RETRACTING}. */
    public Windows accumulation(Accumulation how) {
        checkNotCounted("accumulation");
        Windows copy = copy();
        copy.accumulation = requireNonNull(how);
        return copy;
    }

    /**
     * Adds two columns before the aggregates. {@code pane_timing} is {@code EARLY}, {@code ON_TIME} or {@code LATE}, and
     * {@code pane_index} counts a window's panes from 0, starting again when a session's bounds change.
     */
    public Windows withPaneColumns() {
        checkNotCounted("withPaneColumns");
        Windows copy = copy();
        copy.paneColumns = true;
        return copy;
    }

    Windowing bind(Schema input) {
        return new Windowing(
                bound != null ? bound.apply(input) : division,
                offset,
                staggered,
                byClock,
                lateness,
                trigger.schedule(),
                accumulation == Accumulation.DISCARDING,
                accumulation == Accumulation.RETRACTING,
                paneColumns);
    }

    private Windows copy() {
        Windows copy = new Windows(division);
        copy.bound = bound;
        copy.offset = offset;
        copy.staggered = staggered;
        copy.byClock = byClock;
        copy.lateness = lateness;
        copy.trigger = trigger;
        copy.accumulation = accumulation;
        copy.paneColumns = paneColumns;
        return copy;
    }

    private Windows withLateness(String option, long nanos) {
        checkNotCounted(option);
        Windows copy = copy();
        copy.lateness = nanos;
        return copy.checkLateness();
    }

    private Windows checkLateness() {
        if (byClock && lateness != 0) {
            throw new IllegalArgumentException(
                    "No row is late in processing time. Drop allowLateness and neverExpire.");
        }
        return this;
    }

    private long period(String option) {
        if (division instanceof Grid grid && grid.period() != 0) {
            return grid.period();
        }
        throw notFor(option, "It is for tumbling, sliding and cumulating windows.");
    }

    private void checkTimed(String option) {
        if (division instanceof Counted || division instanceof GlobalGrid) {
            throw notFor(option, "They do not go by time, so drop it.");
        }
    }

    private void checkNotCounted(String option) {
        if (division instanceof Counted) {
            throw notFor(option, "Use Windows.global() with Trigger.repeatedly(Firing.everyRows(n)).");
        }
    }

    private IllegalArgumentException notFor(String option, String cure) {
        return new IllegalArgumentException("%s does not apply to %s. %s".formatted(option, division, cure));
    }

    private static long nanos(String what, Duration length) {
        if (length.isZero() || length.isNegative() || length.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException("%s is %s. Give one from 1 ns to 100 years.".formatted(what, length));
        }
        return length.toNanos();
    }

    private static long step(String name, long size, Duration step) {
        long nanos = nanos("The " + name + " of a window", step);
        if (nanos != size && nanos < SHORTEST_STEP) {
            throw new IllegalArgumentException(
                    "The %s of a window is %d ns. Give at least 1 us.".formatted(name, nanos));
        }
        if ((size - 1) / nanos >= MAX_OVERLAP) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT,
                    "Each row would be in %,d windows, and the limit is %,d. Use a longer %s.",
                    (size - 1) / nanos + 1,
                    MAX_OVERLAP,
                    name));
        }
        return nanos;
    }
}
