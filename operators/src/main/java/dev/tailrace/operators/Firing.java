package dev.tailrace.operators;

import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.operators.internal.window.Pace;
import java.time.Duration;

/** When a window that has new rows gives a pane. It applies again after each. Immutable. */
public final class Firing {
    private final Pace pace;

    private Firing(Pace pace) {
        this.pace = pace;
    }

    /** After each row. */
    public static Firing everyRow() {
        return everyRows(1);
    }

    /** Once this many rows have come since the last pane. A withdrawal counts as a row, and so an update as two. */
    public static Firing everyRows(long count) {
        if (count < 1) {
            throw new IllegalArgumentException("A firing waits for %d rows. Give 1 or more.".formatted(count));
        }
        return new Firing(Pace.rows(count));
    }

    /** Once processing time is more than this past the first row since the last pane. */
    public static Firing after(Duration delay) {
        return new Firing(new Pace(
                0, Durations.notNegative("The delay of a firing", delay).toNanos(), 0));
    }

    /** Once processing time is past the next multiple of this, counted from the epoch, after that first row. */
    public static Firing every(Duration period) {
        return new Firing(new Pace(
                0, -1, Durations.positive("The period of a firing", period).toNanos()));
    }

    Pace pace() {
        return pace;
    }

    @Override
    public String toString() {
        return pace.toString();
    }
}
