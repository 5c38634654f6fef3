package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Hashes;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.aggregate.Accumulator;
import dev.tailrace.operators.internal.aggregate.Aggregation;
import dev.tailrace.operators.internal.aggregate.Aggregator;
import dev.tailrace.operators.internal.aggregate.Demands;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.steps.Groups;
import dev.tailrace.operators.internal.steps.Templates;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.stream.Stream;

/**
 * Aggregates each key's rows in windows. Its second output is the late rows.
 *
 * @param timeUnit the step of the time that places rows
 * @param code the clone of the simplest operator that can run it
 */
public record WindowSpec(
        Windowing windows,
        Shape input,
        KeySelector key,
        Aggregation aggregation,
        WindowColumns columns,
        SliceBlocks blocks,
        long timeUnit,
        Shape result,
        Templates code)
        implements OperatorSpec {
    static final int LATE_ROWS = 1;

    public static WindowSpec of(Shape input, KeySelector key, Windowing asked, Aggregator aggregates) {
        Windowing windows =
                asked.withLateness(asked.followsWatermark() ? Math.max(asked.lateness(), input.lateness()) : 0);
        WindowChecks.check(windows, input);
        long unit = windows.isGlobal() ? 0 : windows.byClock() ? 1 : input.timeUnit();
        boolean merges =
                windows.division() instanceof Sessions || (windows.division() instanceof Grid grid && grid.overlaps());
        Aggregation aggregation = aggregates.bind(
                WindowColumns.leading(key.schema(), unit, windows.paneColumns()),
                new Demands(input.timed(), input.updating(), merges, windows.discards() && !windows.firesOnce()));

        Shape result = new Shape(
                        aggregation.output(),
                        windows.byClock() ? 0 : unit,
                        false,
                        null,
                        windows.followsWatermark() ? windows.lateness() : input.lateness(),
                        input.expires() || (windows.followsWatermark() && windows.lateness() != Times.END))
                .withChanges(windows.retracts() && !windows.firesOnce(), resultKey(key, unit != 0));
        return new WindowSpec(
                windows,
                input,
                key,
                aggregation,
                WindowColumns.in(aggregation.output(), unit != 0, windows.paneColumns()),
                SliceBlocks.of(aggregation.stateWords()),
                Math.max(unit, 1),
                result,
                new Templates(MethodHandles.lookup(), template(windows, input)));
    }

    private static List<String> resultKey(KeySelector key, boolean bounds) {
        return Stream.concat(key.schema().names().stream(), bounds ? WindowColumns.BOUNDS.stream() : Stream.empty())
                .toList();
    }

    private static Class<? extends Operator> template(Windowing windows, Shape input) {
        if (!(windows.division() instanceof Grid grid)) {
            return windows.division() instanceof Sessions ? SessionWindow.class : CountWindow.class;
        }
        if (!windows.firesOnce() || input.updating()) {
            return TriggeredWindow.class;
        }
        return grid.overlaps() ? SlicedWindow.class : TumblingWindow.class;
    }

    Grid grid() {
        return (Grid) windows.division();
    }

    /** Whether each instant of event time lies in just one window with an end, and each window has one result at a time. */
    boolean tilesTime() {
        return (windows.division() instanceof DayGrid
                        || (windows.division() instanceof SlidingGrid grid && grid.size() == grid.slide()))
                && !windows.byClock()
                && (windows.firesOnce() || windows.retracts());
    }

    Accumulator accumulator() {
        return aggregation.accumulator();
    }

    /** How far the grid is shifted for this key. */
    long origin(Row of) {
        if (!windows.staggered()) {
            return windows.offset();
        }
        long period = grid().period();
        long hash = Hashes.of(Words.array(of), 0, Words.length(of));
        return (windows.offset() + Math.floorMod(hash, period / timeUnit) * timeUnit) % period;
    }

    /** Whether a row can be added with its key as a bare word: nothing else reads the key, or the selected group. */
    boolean needsNoKeyRow() {
        return !windows.staggered() && aggregation.sides().isEmpty();
    }

    /** The time that places a row. */
    long timeOf(Row row, OperatorContext context) {
        return windows.byClock() ? context.processingTime() : Words.eventTime(row);
    }

    /** The time that closes windows. */
    long now(OperatorContext context) {
        return windows.byClock() ? context.processingTime() : context.watermark();
    }

    /** Fills in a result from the accumulators of the selected group. */
    void write(Groups groups, long[] state, int at, long end, Registers registers, Row row) {
        registers.reset();
        groups.startResult(row);
        accumulator().write(state, at, registers, groups.selected, row);
        Words.setEventTime(row, Times.minus(end, timeUnit));
    }

    @Override
    public String kind() {
        return "window";
    }

    @Override
    public String describe() {
        boolean unbounded = windows.isGlobal() || windows.lateness() == Times.END;
        return "%s, by %s in %s%s"
                .formatted(
                        aggregation.text(),
                        key.schema().names(),
                        windows,
                        unbounded
                                ? "; its state is never freed"
                                : windows.division() instanceof Counted
                                        ? "; a key's unfinished run is never freed"
                                        : "");
    }

    @Override
    public boolean hasUnboundedState() {
        return windows.isGlobal() || windows.lateness() == Times.END || windows.division() instanceof Counted;
    }

    @Override
    public String skips() {
        return "rows between two windows, and withdrawals of rows that it does not hold";
    }

    @Override
    public String stateLayout() {
        return "%s, in steps of %s, %s, layout 1, by %s: %s"
                .formatted(
                        windows,
                        timeUnit,
                        input.updating() ? "updating" : "append-only",
                        key.schema(),
                        aggregation.layout());
    }

    @Override
    public List<Shape> outputs() {
        return List.of(result, input);
    }

    @Override
    public int latePort() {
        return LATE_ROWS;
    }

    @Override
    public List<KeySelector> keys() {
        return List.of(key);
    }

    @Override
    public boolean needsUpdateBefore(boolean outputNeeds) {
        return true;
    }

    @Override
    public boolean settlesAtChangeEnd() {
        return input.updating();
    }

    @Override
    public boolean usesClock() {
        return aggregation.usesClock()
                || windows.byClock()
                || windows.schedule().usesClock()
                || (windows.division() instanceof Counted counted
                        && counted.volume() != null
                        && counted.volume().quantity().usesClock())
                || (windows.division() instanceof Sessions sessions
                        && sessions.gap() != null
                        && sessions.gap().usesClock());
    }

    @Override
    public Operator create(OperatorContext context) {
        return code.create(this, context);
    }
}
