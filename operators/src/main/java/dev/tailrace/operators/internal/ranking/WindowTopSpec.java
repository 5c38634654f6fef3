package dev.tailrace.operators.internal.ranking;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.expr.Types;
import dev.tailrace.operators.internal.steps.Checks;
import dev.tailrace.operators.internal.window.Grid;
import dev.tailrace.operators.internal.window.WindowSpec;
import dev.tailrace.operators.internal.window.Windowing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives the best rows of each key and window, when the watermark reaches its end.
 *
 * @param windows how rows are placed, or null if each names the end of its window
 */
public record WindowTopSpec(
        Shape input, KeySelector key, Ranks ranks, @Nullable Windowing windows, Shape result) implements OperatorSpec {
    static final int LATE_ROWS = 1;
    static final String START = "window_start";
    static final String END = "window_end";

    /** For the results of a window, grouped by its bounds. */
    public static WindowTopSpec ofResults(Shape input, KeySelector key, Ranks ranks) {
        check("topPerWindow", input);
        DataType end =
                key.schema().names().contains(END) ? key.schema().field(END).type() : null;
        if (end == null || !Types.isTimestamp(end) || end.isNullable()) {
            throw new IllegalArgumentException(
                    "topPerWindow needs a timestamp 'window_end' that is never NULL in its key, which is %s. Group the results of a window by window_start and window_end."
                            .formatted(key.schema()));
        }
        return new WindowTopSpec(input, key, ranks, null, input.withSchema(ranks.output(input.schema(), List.of())));
    }

    /** For raw rows, in the windows of an aggregation with no aggregates. */
    public static WindowTopSpec ofRows(WindowSpec empty, Ranks ranks) {
        Shape input = empty.input();
        Windowing windows = empty.windows();
        check("The top of a window", input);
        if (!(windows.division() instanceof Grid)
                || !empty.result().timed()
                || windows.staggered()
                || windows.paneColumns()
                || windows.lateness() != 0
                || windows.schedule().early() != null) {
            throw new IllegalArgumentException(
                    "The top of a window needs windows with fixed bounds in event time that fire once, and these are %s. Use plain tumbling or sliding windows."
                            .formatted(windows));
        }
        Schema bounds = empty.result().schema();
        Schema output = ranks.output(input.schema(), List.of(bounds.field(START), bounds.field(END)));
        return new WindowTopSpec(
                input, empty.key(), ranks, windows, empty.result().withSchema(output));
    }

    private static void check(String operator, Shape input) {
        Checks.appendOnly(operator, input);
        Checks.timed(operator, input);
    }

    @Override
    public String kind() {
        return "top";
    }

    @Override
    public String describe() {
        return "%s, of each %s in %s; a window is freed when it fires"
                .formatted(ranks, key.schema().names(), place());
    }

    @Override
    public String skips() {
        return "rows outside the top, or between two windows";
    }

    @Override
    public String stateLayout() {
        return "%s in %s, layout 1, by %s, of %s".formatted(ranks, place(), key.schema(), input.schema());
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
    public Operator create(OperatorContext context) {
        return new WindowTop(this, context);
    }

    private String place() {
        return windows == null ? "its own window" : windows.toString();
    }
}
