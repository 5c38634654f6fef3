package dev.tailrace.operators;

import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.operators.internal.join.JoinKind;
import dev.tailrace.operators.internal.join.Reach;
import dev.tailrace.operators.internal.join.TimedJoinSpec;
import java.time.Duration;

/**
 * Matches rows of append-only streams whose event times are within a range of each other. From {@link Join#interval}.
 *
 * <p>Immutable.
 */
public final class IntervalJoin extends Join {
    private final JoinTerms terms;
    private final Bounds bounds;

    private record Bounds(long lower, long upper, boolean openBelow, boolean openAbove) {}

    private IntervalJoin(JoinTerms terms, Bounds bounds) {
        this.terms = terms;
        this.bounds = bounds;
    }

    static IntervalJoin of(JoinTerms terms, Duration lower, Duration upper) {
        return new IntervalJoin(terms, new Bounds(nanos(lower), nanos(upper), false, false));
    }

    /** A right row at just the left time plus the lower bound does not match. */
    public IntervalJoin excludingLower() {
        return new IntervalJoin(terms, new Bounds(bounds.lower(), bounds.upper(), true, bounds.openAbove()));
    }

    /** A right row at just the left time plus the upper bound does not match. */
    public IntervalJoin excludingUpper() {
        return new IntervalJoin(terms, new Bounds(bounds.lower(), bounds.upper(), bounds.openBelow(), true));
    }

    @Override
    public IntervalJoin key(String left, String right) {
        return new IntervalJoin(terms.key(left, right), bounds);
    }

    @Override
    public IntervalJoin prefix(String prefix) {
        return new IntervalJoin(terms.prefix(prefix), bounds);
    }

    @Override
    public IntervalJoin where(Expression condition) {
        return new IntervalJoin(terms.where(condition), bounds);
    }

    @Override
    public IntervalJoin keepBothKeys() {
        return new IntervalJoin(terms.keepBothKeys(), bounds);
    }

    @Override
    RowStream plan(RowStream left, RowStream right, JoinKind kind) {
        Reach.Interval interval = new Reach.Interval(
                Times.plus(bounds.lower(), bounds.openBelow() ? 1 : 0),
                Times.minus(bounds.upper(), bounds.openAbove() ? 1 : 0));
        if (interval.lower() > interval.upper()) {
            throw new IllegalArgumentException(
                    "A join %s can match nothing. Give the lower bound first, and leave some time between open bounds."
                            .formatted(interval));
        }
        return left.then(TimedJoinSpec.of(terms.bind(kind, left.shape(), right.shape()), interval), right);
    }

    private static long nanos(Duration bound) {
        Durations.notNegative("The length of a bound", bound.abs());
        return bound.toNanos();
    }
}
