package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.steps.Templates;
import java.lang.invoke.MethodHandles;
import java.util.List;

/**
 * Adds flat bars where a window of bars had no trades. Its second input, the window's late rows, passes through to its
 * second output, so that filled bars have late rows as any others do.
 *
 * @param key the key of a bar
 * @param limit how long after the end of a bar with trades a filled one may start
 */
public record GapFillSpec(WindowSpec window, KeySelector key, FlatBar flat, long limit, Templates code)
        implements OperatorSpec {
    public static GapFillSpec of(WindowSpec window, long limit) {
        Windowing windows = window.windows();
        if (!window.tilesTime()) {
            throw new IllegalArgumentException(
                    "Gaps cannot be filled in %s. Use tumbling or daily windows of event time, whose late results retract."
                            .formatted(windows));
        }
        if (windows.schedule().early() != null || windows.paneColumns()) {
            throw new IllegalArgumentException(
                    "Filled bars leave when the watermark passes them, and are not panes. Drop early firings and withPaneColumns().");
        }
        Schema bar = window.result().schema();
        return new GapFillSpec(
                window,
                KeySelector.of(bar, window.key().schema().names()),
                FlatBar.of(bar),
                limit,
                new Templates(MethodHandles.lookup(), GapFill.class));
    }

    @Override
    public String kind() {
        return "fill";
    }

    @Override
    public String describe() {
        return "fills empty bars with the previous close, for up to " + Steps.format(limit);
    }

    @Override
    public String stateLayout() {
        return "%s in %s, layout 1: %s"
                .formatted(describe(), window.windows(), window.result().schema());
    }

    @Override
    public List<Shape> outputs() {
        return window.outputs();
    }

    @Override
    public int latePort() {
        return WindowSpec.LATE_ROWS;
    }

    @Override
    public List<KeySelector> keys() {
        return List.of(key, window.key());
    }

    @Override
    public boolean needsUpdateBefore(boolean outputNeeds) {
        return true;
    }

    @Override
    public boolean settlesAtChangeEnd() {
        return window.result().updating();
    }

    @Override
    public Operator create(OperatorContext context) {
        return code.create(this, context);
    }
}
