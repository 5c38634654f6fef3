package dev.tailrace.operators;

import dev.tailrace.operators.internal.join.AssignWindowsSpec;
import dev.tailrace.operators.internal.join.JoinKind;
import dev.tailrace.operators.internal.join.Pairing;
import dev.tailrace.operators.internal.join.Reach;
import dev.tailrace.operators.internal.join.TimedJoinSpec;
import dev.tailrace.operators.internal.steps.Checks;
import org.jspecify.annotations.Nullable;

/**
 * Matches rows of append-only streams that are in the same window. From {@link Join#window} or {@link Join#windowed}.
 *
 * <p>Immutable.
 */
public final class WindowJoin extends Join {
    private final JoinTerms terms;
    private final String end;

    /** Null if the rows already have their windows. */
    private final @Nullable Windows windows;

    WindowJoin(JoinTerms terms, String end, @Nullable Windows windows) {
        this.terms = terms;
        this.end = end;
        this.windows = windows;
    }

    @Override
    public WindowJoin key(String left, String right) {
        return new WindowJoin(terms.key(left, right), end, windows);
    }

    @Override
    public WindowJoin prefix(String prefix) {
        return new WindowJoin(terms.prefix(prefix), end, windows);
    }

    @Override
    public WindowJoin where(Expression condition) {
        return new WindowJoin(terms.where(condition), end, windows);
    }

    @Override
    public WindowJoin keepBothKeys() {
        return new WindowJoin(terms.keepBothKeys(), end, windows);
    }

    @Override
    RowStream plan(RowStream left, RowStream right, JoinKind kind) {
        if (windows == null) {
            return join(terms, left, right, kind);
        }
        Checks.timed("A window join", left.shape());
        Checks.timed("A window join", right.shape());
        long unit = Math.min(left.shape().timeUnit(), right.shape().timeUnit());
        JoinTerms withBounds =
                terms.key(AssignWindowsSpec.START, AssignWindowsSpec.START).key(end, end);
        return join(withBounds, left.assignWindows(windows, unit), right.assignWindows(windows, unit), kind);
    }

    private RowStream join(JoinTerms all, RowStream left, RowStream right, JoinKind kind) {
        Pairing pairing = all.bind(kind, left.shape(), right.shape());
        return left.then(TimedJoinSpec.of(pairing, Reach.SameWindow.of(pairing, end)), right);
    }
}
