package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.operators.internal.expr.Bound;

/** Refusals that several operators share. */
public final class Checks {
    private Checks() {}

    /** A retraction must give what its row gave, or it would not find the row to take back. */
    public static void repeatable(Shape input, Bound expression) {
        if (input.updating() && expression.usesClock()) {
            throw new IllegalArgumentException(
                    "%s reads the clock, so on an updating stream it could not retract its earlier results. Compute it before the aggregate."
                            .formatted(expression.text()));
        }
    }

    public static void appendOnly(String operator, Shape input) {
        if (input.updating()) {
            throw new IllegalArgumentException(
                    "%s needs an append-only stream, and this one updates its rows. Use a window upstream, whose results are final."
                            .formatted(operator));
        }
    }

    public static void timed(String operator, Shape input) {
        if (!input.timed()) {
            throw new IllegalArgumentException(
                    "%s needs event time, and this stream has none. Declare each of its inputs with EventTime.of(column)."
                            .formatted(operator));
        }
    }
}
