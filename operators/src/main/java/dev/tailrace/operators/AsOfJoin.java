package dev.tailrace.operators;

import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.operators.internal.asof.AsOfSpec;
import dev.tailrace.operators.internal.asof.Lookups;
import dev.tailrace.operators.internal.asof.NoWatermarkSpec;
import dev.tailrace.operators.internal.asof.ValiditySpec;
import dev.tailrace.operators.internal.join.JoinKind;
import dev.tailrace.operators.internal.join.Pairing;
import dev.tailrace.operators.internal.steps.Checks;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Matches each left row with the right row of its key that held at its event time: the latest at or before it, and of equal
 * times the last to come. From {@link Join#asOf}, for {@link RowStream#join} and {@link RowStream#leftJoin}.
 *
 * <p>By default a result waits until the watermark is past its time, and is then exact and final. It has the event time of its left
 * row. The left side must be append-only. The right side may be a table that changes, with one row to a key.
 *
 * <p>Immutable.
 */
public final class AsOfJoin extends Join {
    private static final int MAX_HORIZONS = 1_000;
    private static final Duration FURTHEST = Duration.ofNanos(Long.MAX_VALUE);

    private final JoinTerms terms;
    private final Lookups lookups;
    private final AsOfSpec.Form form;

    AsOfJoin(JoinTerms terms) {
        this(terms, new Lookups(List.of(), false, Lookups.ANY_AGE), AsOfSpec.Form.EXACT);
    }

    private AsOfJoin(JoinTerms terms, Lookups lookups, AsOfSpec.Form form) {
        if (form == AsOfSpec.Form.IMMEDIATE
                && (lookups.strict() || !lookups.horizons().isEmpty())) {
            throw new IllegalArgumentException(
                    "An immediate join keeps only the latest row, so it has no horizons(...) or strictlyBefore(). Use retracting() for results with no wait.");
        }
        this.terms = terms;
        this.lookups = lookups;
        this.form = form;
    }

    @Override
    public AsOfJoin key(String left, String right) {
        return new AsOfJoin(terms.key(left, right), lookups, form);
    }

    @Override
    public AsOfJoin prefix(String prefix) {
        return new AsOfJoin(terms.prefix(prefix), lookups, form);
    }

    /** Tests the row that held. If that fails there is no match: no earlier row is tried. */
    @Override
    public AsOfJoin where(Expression condition) {
        return new AsOfJoin(terms.where(condition), lookups, form);
    }

    @Override
    public AsOfJoin keepBothKeys() {
        return new AsOfJoin(terms.keepBothKeys(), lookups, form);
    }

    /** Leaves out right rows of the very time that is asked about: {@code <} in place of {@code <=}. */
    public AsOfJoin strictlyBefore() {
        return new AsOfJoin(terms, new Lookups(lookups.horizons(), true, lookups.tolerance()), form);
    }

    /** A right row that is older than this, at the time asked about, is no match. */
    public AsOfJoin tolerance(Duration age) {
        long nanos = Durations.notNegative("tolerance", age).toNanos();
        return new AsOfJoin(terms, new Lookups(lookups.horizons(), lookups.strict(), nanos), form);
    }

    /**
     * Asks about each of these times after the left row's, or before it if negative: from 1 to 1,000 of them. Each gives its own
     * result, when it has passed. A last column, named "horizon", says which, in nanoseconds.
     */
    public AsOfJoin horizons(Duration... horizons) {
        if (horizons.length == 0 || horizons.length > MAX_HORIZONS) {
            throw new IllegalArgumentException(
                    "The join has %d horizons. Give from 1 to %d.".formatted(horizons.length, MAX_HORIZONS));
        }
        Set<Long> nanos = new TreeSet<>();
        for (Duration horizon : horizons) {
            if (horizon.compareTo(FURTHEST) > 0 || horizon.compareTo(FURTHEST.negated()) < 0) {
                throw new IllegalArgumentException("A horizon is %s. Give one within 292 years.".formatted(horizon));
            }
            if (!nanos.add(horizon.toNanos())) {
                throw new IllegalArgumentException(
                        "The horizon %s is there twice. Give each once.".formatted(Durations.format(horizon)));
            }
        }
        return new AsOfJoin(terms, new Lookups(List.copyOf(nanos), lookups.strict(), lookups.tolerance()), form);
    }

    /** Gives each result at once, and corrects it if a better match comes before the watermark passes. The result is an updating stream. */
    public AsOfJoin retracting() {
        return in(AsOfSpec.Form.RETRACTING);
    }

    /**
     * Gives each result at once and for good, with the latest right row seen so far, even one that is later than the left row. It
     * needs no event time, no row is late, and the right side holds no watermark back.
     */
    public AsOfJoin immediate() {
        return in(AsOfSpec.Form.IMMEDIATE);
    }

    @Override
    RowStream plan(RowStream left, RowStream right, JoinKind kind) {
        if (kind != JoinKind.INNER && kind != JoinKind.LEFT) {
            throw new IllegalArgumentException(
                    "An as-of join has no %s. Use join or leftJoin.".formatted(kind.method()));
        }
        Checks.appendOnly("The left side of an as-of join", left.shape());
        if (form != AsOfSpec.Form.IMMEDIATE || lookups.tolerance() != Lookups.ANY_AGE) {
            Checks.timed("The left side of an as-of join", left.shape());
            Checks.timed("The right side of an as-of join", right.shape());
        }
        Pairing pairing = terms.bind(kind, left.shape(), right.shape(), lookups.columns());
        checkOneRowToAKey(right.shape());
        return left.then(AsOfSpec.of(pairing, lookups, form), versionsOf(right, pairing));
    }

    private RowStream versionsOf(RowStream right, Pairing pairing) {
        Shape shape = right.shape();
        if (form == AsOfSpec.Form.IMMEDIATE) {
            return shape.timed() ? right.then(new NoWatermarkSpec(shape)) : right;
        }
        return shape.updating() ? right.then(new ValiditySpec(shape, pairing.rightKey())) : right;
    }

    private void checkOneRowToAKey(Shape right) {
        List<String> identity = right.key();
        if (right.updating() && identity != null && !terms.rightKeys().containsAll(identity)) {
            throw new IllegalArgumentException(
                    "The right side of an as-of join is updated by %s, so it may have several rows at once for the join's key, %s. Join on all of the former."
                            .formatted(identity, terms.rightKeys()));
        }
    }

    private AsOfJoin in(AsOfSpec.Form other) {
        if (form != AsOfSpec.Form.EXACT && form != other) {
            throw new IllegalArgumentException("A join cannot be both immediate() and retracting(). Choose one.");
        }
        return new AsOfJoin(terms, lookups, other);
    }
}
