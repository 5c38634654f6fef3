package dev.tailrace.operators;

import static java.util.Objects.requireNonNull;

import dev.tailrace.operators.internal.join.AssignWindowsSpec;
import dev.tailrace.operators.internal.join.JoinKind;
import dev.tailrace.operators.internal.join.OpenJoinSpec;
import java.time.Duration;

/**
 * How {@link RowStream#join} and its kin match rows. Immutable: each option returns a new one.
 *
 * <p>Rows match only if their keys are equal. Keys must have the same types, nullable or not, and a NULL matches nothing. With no
 * keys every pair is tried, on one thread. The result has the keys once, then the other left columns, then the right ones.
 *
 * <p>Later versions may add kinds of join.
 */
public abstract sealed class Join permits AsOfJoin, IntervalJoin, KeyJoin, WindowJoin {
    Join() {}

    /**
     * Matches rows whenever they came, so it holds both streams. The result is append-only for an inner or semi join of append-only
     * streams, and otherwise updates. If the right side is a {@linkplain Pipeline#table static table}, only that is held, and an inner,
     * left, semi or anti join of an append-only stream gives final results at once.
     */
    public static KeyJoin on(String... keys) {
        return new KeyJoin(JoinTerms.on(keys), OpenJoinSpec.FOR_EVER);
    }

    /** Matches a right row whose event time is from the left's plus {@code lower} to the left's plus {@code upper}. Either may be negative. */
    public static IntervalJoin interval(Duration lower, Duration upper, String... keys) {
        return IntervalJoin.of(JoinTerms.on(keys), lower, upper);
    }

    /** Matches rows in each window that holds them both. {@code window_start} and {@code window_end} follow the keys. */
    public static WindowJoin window(Windows windows, String... keys) {
        return new WindowJoin(JoinTerms.on(keys), AssignWindowsSpec.END, requireNonNull(windows));
    }

    /**
     * As {@link #window}, for rows that already have their windows: from {@link RowStream#assignWindows}, or the results of a window.
     *
     * @param end the left name of the key that is the window's end; it must be among the keys
     */
    public static WindowJoin windowed(String end, String... keys) {
        return new WindowJoin(JoinTerms.on(keys), requireNonNull(end), null);
    }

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
