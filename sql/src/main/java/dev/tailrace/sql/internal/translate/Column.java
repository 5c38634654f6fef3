package dev.tailrace.sql.internal.translate;

import dev.tailrace.operators.Expression;
import dev.tailrace.operators.Expressions;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One column of a {@link Relation}.
 *
 * @param name what to call it if it has to be computed into a step's rows
 * @param value computes it from the relation's stream
 * @param stored the stream's column that it is, if it needs no computing
 * @param lag the most that it trails the row's event time by, if that is its role
 */
public record Column(
        String name, Expression value, @Nullable String stored, Role role, Duration lag) {
    /** What a column says about time. */
    public enum Role {
        PLAIN,
        /** It equals the row's event time. */
        EVENT_TIME,
        /** It can be made the event time. */
        TRAILING,
        /** It is {@code PROCTIME()}. */
        CLOCK,
        WINDOW_START,
        /** The end of a window whose last instant is the row's event time. */
        WINDOW_END,
        /** The end of a window that the row lies in. */
        ASSIGNED_END,
        // The columns of the relation's pending window, which have no value yet.
        PENDING_START,
        PENDING_END,
        PENDING_TIME
    }

    public static Column stored(String name, Role role) {
        return new Column(name, Expressions.col(name), name, role, Duration.ZERO);
    }

    public static Column computed(String name, Expression value, Role role) {
        return new Column(name, value, null, role, Duration.ZERO);
    }

    public boolean isPending() {
        return role == Role.PENDING_START || role == Role.PENDING_END || role == Role.PENDING_TIME;
    }

    public Column with(Role other) {
        return new Column(name, value, stored, other, lag);
    }

    Column plain() {
        return role == Role.CLOCK ? this : with(Role.PLAIN);
    }

    Column storedAs(String newName) {
        return new Column(newName, Expressions.col(newName), newName, role, lag);
    }

    /** What it is once rows have a time that may be later than their event time by this much. */
    Column trailing(Duration by) {
        return role != Role.EVENT_TIME
                ? plain()
                : by.isNegative() || by.isZero() ? this : new Column(name, value, stored, Role.TRAILING, by);
    }

    boolean isEventTime() {
        return role == Role.EVENT_TIME || role == Role.TRAILING;
    }

    boolean isWindowEnd() {
        return role == Role.WINDOW_END || role == Role.ASSIGNED_END;
    }
}
