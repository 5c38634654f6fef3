package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.operators.internal.steps.Checks;
import java.util.stream.LongStream;

/** Refuses windows that make no sense on a stream. */
final class WindowChecks {
    private WindowChecks() {}

    static void check(Windowing windows, Shape input) {
        if (windows.followsWatermark()) {
            Checks.timed("window", input);
            lengths(windows).forEach(length -> checkUnit(length, input.timeUnit()));
        }
        if (windows.schedule().hasLateFirings() && windows.lateness() == 0) {
            throw new IllegalArgumentException("The trigger has late firings, but these windows take no late rows. "
                    + (windows.followsWatermark() ? "Add allowLateness(...)." : "Drop late(...)."));
        }
        if (input.updating()) {
            checkUpdating(windows);
        }
    }

    private static void checkUpdating(Windowing windows) {
        if (windows.byClock() || !(windows.division() instanceof Grid)) {
            throw new IllegalArgumentException(
                    "The stream updates its rows, and a withdrawn row could not find its place in %s. Use tumbling, sliding, cumulating, daily or global windows of event time."
                            .formatted(windows));
        }
        if (!windows.retracts() && !windows.firesOnce()) {
            throw new IllegalArgumentException(
                    "The stream updates its rows, so the window must be able to take back a pane. Use Accumulation.RETRACTING.");
        }
    }

    private static LongStream lengths(Windowing windows) {
        if (windows.division() instanceof SlidingGrid grid) {
            return LongStream.of(grid.size(), grid.slide(), windows.offset());
        }
        if (windows.division() instanceof CumulatingGrid grid) {
            return LongStream.of(grid.step(), windows.offset());
        }
        return windows.division() instanceof Sessions sessions
                ? LongStream.of(sessions.longestGap())
                : LongStream.empty();
    }

    private static void checkUnit(long length, long unit) {
        if (length % unit != 0) {
            throw new IllegalArgumentException(
                    "A window's %s does not fit event time, which moves in steps of %s. Use a multiple of that."
                            .formatted(Steps.format(length), Steps.format(unit)));
        }
    }
}
