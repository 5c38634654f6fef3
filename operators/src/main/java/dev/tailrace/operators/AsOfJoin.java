package dev.tailrace.operators;

import dev.tailrace.operators.internal.join.JoinKind;
import dev.tailrace.operators.internal.join.Pairing;

/** Matches each left row with the latest right row at or before its event time. From {@link Join#asOf}. */
public final class AsOfJoin extends Join {
    private final JoinTerms terms;

    AsOfJoin(JoinTerms terms) {
        this.terms = terms;
    }

    @Override
    public AsOfJoin key(String left, String right) {
        return new AsOfJoin(terms.key(left, right));
    }

    @Override
    public AsOfJoin prefix(String prefix) {
        return new AsOfJoin(terms.prefix(prefix));
    }

    @Override
    public AsOfJoin where(Expression condition) {
        return new AsOfJoin(terms.where(condition));
    }

    @Override
    public AsOfJoin keepBothKeys() {
        return new AsOfJoin(terms.keepBothKeys());
    }

    @Override
    RowStream plan(RowStream left, RowStream right, JoinKind kind) {
        Pairing pairing = terms.bind(kind, left.shape(), right.shape());
        throw new UnsupportedOperationException("An as-of join %s cannot be run.".formatted(pairing.describe()));
    }
}
