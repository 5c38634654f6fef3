package dev.tailrace.operators.internal.join;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.expr.Copies;
import dev.tailrace.operators.internal.expr.Projection;
import dev.tailrace.operators.internal.steps.Checks;
import dev.tailrace.operators.internal.steps.Templates;
import dev.tailrace.operators.internal.window.GlobalGrid;
import dev.tailrace.operators.internal.window.Grid;
import dev.tailrace.operators.internal.window.Windowing;
import java.lang.invoke.MethodHandles;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * Gives a row once for each window that holds it, with that window's bounds after its own columns. An update can move a
 * row to other windows, so it gives bare inserts and deletes.
 *
 * @param grid the windows
 * @param offset shifts them
 * @param result its output
 * @param copies copies the input's columns
 * @param bounds the word of the start, which the end follows
 * @param code its clone of the operator
 */
public record AssignWindowsSpec(Grid grid, long offset, Shape result, Projection copies, int bounds, Templates code)
        implements OperatorSpec {
    public static final String START = "window_start";
    public static final String END = "window_end";

    public static AssignWindowsSpec of(Shape input, Windowing windows, long timeUnit) {
        Checks.timed("Assigning windows", input);
        Grid grid = plainGrid(windows);
        long firstEnd = grid.end(0, windows.offset());
        if (grid.period() % timeUnit != 0 || windows.offset() % timeUnit != 0 || firstEnd % timeUnit != 0) {
            throw new IllegalArgumentException(
                    "The bounds of %s fall between the steps of %s that event time takes here. Use whole steps, or a finer timestamp."
                            .formatted(windows, Durations.format(Duration.ofNanos(timeUnit))));
        }
        Schema from = input.schema();
        if (from.names().contains(START) || from.names().contains(END)) {
            throw new IllegalArgumentException(
                    "The stream already has a window_start or a window_end. Rename them with select, or join on them with Join.windowed.");
        }
        Schema.Builder columns = Schema.builder();
        from.fields().forEach(field -> columns.column(field.name(), field.type()));
        int precision = 10 - Long.toString(timeUnit).length();
        Schema schema =
                columns.timestamp(START, precision).timestamp(END, precision).build();
        Projection copies = Copies.of(from.names().stream()
                .map(name -> new Copies.Copy(Rows.cell(from, name), Rows.cell(schema, name)))
                .toList());
        return new AssignWindowsSpec(
                grid,
                windows.offset(),
                input.withSchema(schema),
                copies,
                Rows.cell(schema, START).offset(),
                new Templates(MethodHandles.lookup(), AssignWindows.class));
    }

    /** What identifies a result, given what identifies a row of the input. */
    public static List<String> keyOf(List<String> inputKey) {
        return Stream.concat(inputKey.stream(), Stream.of(START, END)).toList();
    }

    private static Grid plainGrid(Windowing windows) {
        boolean plain = !windows.staggered()
                && !windows.byClock()
                && windows.lateness() == 0
                && windows.schedule().early() == null
                && !windows.paneColumns();
        if (plain && windows.division() instanceof Grid grid && !(grid instanceof GlobalGrid)) {
            return grid;
        }
        throw new IllegalArgumentException(
                "Rows cannot be assigned to %s. Use tumbling, sliding, cumulating or daily windows, with no option but an offset."
                        .formatted(windows));
    }

    @Override
    public String kind() {
        return "assignWindows";
    }

    @Override
    public String describe() {
        return "assigns " + grid + (offset == 0 ? "" : ", offset by " + Durations.format(Duration.ofNanos(offset)));
    }

    @Override
    public String skips() {
        return "rows between two windows";
    }

    @Override
    public List<Shape> outputs() {
        return List.of(result);
    }

    /** Only the old value says which windows a row has left. */
    @Override
    public boolean needsUpdateBefore(boolean outputNeeds) {
        return true;
    }

    @Override
    public Operator create(OperatorContext context) {
        return code.create(this, context);
    }
}
