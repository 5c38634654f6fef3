package dev.tailrace.operators;

import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.operators.internal.join.JoinKind;
import dev.tailrace.operators.internal.join.NetChangesSpec;
import dev.tailrace.operators.internal.join.OpenJoinSpec;
import dev.tailrace.operators.internal.join.Pairing;
import dev.tailrace.operators.internal.join.TableJoinSpec;
import dev.tailrace.operators.internal.steps.Checks;
import java.time.Duration;

/**
 * Matches rows whenever they came, in append-only or updating streams, or looks them up in a static table. From
 * {@link Join#on}.
 *
 * <p>Immutable.
 */
public final class KeyJoin extends Join {
    private final JoinTerms terms;
    private final long timeToLive;

    KeyJoin(JoinTerms terms, long timeToLive) {
        this.terms = terms;
        this.timeToLive = timeToLive;
    }

    /**
     * Holds a row only until the watermark reaches its event time plus this. It is then forgotten, not withdrawn: its results stand, it
     * matches no more, and its withdrawal is counted as skipped. Both streams need event time.
     */
    public KeyJoin timeToLive(Duration eventTime) {
        return new KeyJoin(
                terms, Durations.positive("The time to live", eventTime).toNanos());
    }

    @Override
    public KeyJoin key(String left, String right) {
        return new KeyJoin(terms.key(left, right), timeToLive);
    }

    @Override
    public KeyJoin prefix(String prefix) {
        return new KeyJoin(terms.prefix(prefix), timeToLive);
    }

    @Override
    public KeyJoin where(Expression condition) {
        return new KeyJoin(terms.where(condition), timeToLive);
    }

    @Override
    public KeyJoin keepBothKeys() {
        return new KeyJoin(terms.keepBothKeys(), timeToLive);
    }

    @Override
    RowStream plan(RowStream left, RowStream right, JoinKind kind) {
        Pairing pairing = terms.bind(kind, left.shape(), right.shape());
        if (timeToLive != OpenJoinSpec.FOR_EVER) {
            Checks.timed("timeToLive", left.shape());
            Checks.timed("timeToLive", right.shape());
        } else if (TableJoinSpec.suits(kind, left.port(), right.port())) {
            return left.then(TableJoinSpec.of(pairing), right);
        }
        OpenJoinSpec spec = OpenJoinSpec.of(pairing, timeToLive);
        RowStream joined = left.then(spec, right);
        return spec.result().updating() ? joined.then(NetChangesSpec.of(spec.result(), spec.resultKey())) : joined;
    }
}
