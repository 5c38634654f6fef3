package dev.tailrace.operators;

import dev.tailrace.operators.internal.window.Schedule;

/**
 * When windows give their results. No trigger loses a row: those still waiting when their window expires leave in a last
 * pane. Immutable.
 */
public final class Trigger {
    private final Schedule schedule;

    private Trigger(Schedule schedule) {
        this.schedule = schedule;
    }

    /** The default: one pane when time reaches the window's end, and one for each late row that the window still takes. */
    public static Trigger atWatermark() {
        return new Trigger(Schedule.AT_END);
    }

    /** Panes at one pace from the window's first row until it expires, whatever the watermark. */
    public static Trigger repeatedly(Firing firing) {
        return new Trigger(new Schedule(firing.pace(), false, firing.pace()));
    }

    /** Adds panes before the window's end. */
    public Trigger early(Firing firing) {
        checkAtWatermark("early");
        return new Trigger(new Schedule(firing.pace(), true, schedule.late()));
    }

    /** Sets the pace of panes after the window's end. A window whose very first row is late still gives one at once. */
    public Trigger late(Firing firing) {
        checkAtWatermark("late");
        return new Trigger(new Schedule(schedule.early(), true, firing.pace()));
    }

    Schedule schedule() {
        return schedule;
    }

    @Override
    public String toString() {
        return schedule.toString();
    }

    private void checkAtWatermark(String method) {
        if (!schedule.atEnd()) {
            throw new IllegalArgumentException(
                    "A trigger that fires repeatedly has no %s firings of its own. Start from Trigger.atWatermark()."
                            .formatted(method));
        }
    }
}
