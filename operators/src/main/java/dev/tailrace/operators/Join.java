package dev.tailrace.operators;

import dev.tailrace.operators.internal.join.JoinKind;

/**
 * How {@link RowStream#join} and its kin match rows. Immutable: each option returns a new one.
 *
 * <p>Rows match only if their keys are equal. Keys must have the same types, nullable or not, and a NULL matches nothing. With no
 * keys every pair is tried, on one thread. The result has the keys once, then the other left columns, then the right ones.
 */
public abstract class Join {
    Join() {}

    /** Matches each left row with the latest right row at or before its event time. */
    public static AsOfJoin asOf(String... keys) {
        return new AsOfJoin(JoinTerms.on(keys));
    }

    /** Adds a key that the two sides name differently. The result has it under the left name. */
    public abstract Join key(String left, String right);

    /** Puts this before the name of each right column. */
    public abstract Join prefix(String prefix);

    /** Adds a condition that a pair must meet to match. It reads the joined columns, by the names that the result has for them. */
    public abstract Join where(Expression condition);

    /** Gives all the left columns and then all the right ones, keys included, as SQL's {@code ON} does. */
    public abstract Join keepBothKeys();

    abstract RowStream plan(RowStream left, RowStream right, JoinKind kind);
}
