package dev.tailrace.operators;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.join.JoinKey;
import dev.tailrace.operators.internal.join.JoinKind;
import dev.tailrace.operators.internal.join.JoinedRows;
import dev.tailrace.operators.internal.join.Pairing;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options that every {@link Join} has. */
record JoinTerms(
        List<String> leftKeys,
        List<String> rightKeys,
        String prefix,
        @Nullable Expression condition,
        boolean bothKeys) {
    static JoinTerms on(String... keys) {
        return new JoinTerms(List.of(keys), List.of(keys), "", null, false);
    }

    JoinTerms key(String left, String right) {
        return new JoinTerms(plus(leftKeys, left), plus(rightKeys, right), prefix, condition, bothKeys);
    }

    JoinTerms prefix(String text) {
        return new JoinTerms(leftKeys, rightKeys, requireNonNull(text), condition, bothKeys);
    }

    JoinTerms where(Expression more) {
        return new JoinTerms(
                leftKeys, rightKeys, prefix, condition == null ? requireNonNull(more) : condition.and(more), bothKeys);
    }

    JoinTerms keepBothKeys() {
        return new JoinTerms(leftKeys, rightKeys, prefix, condition, true);
    }

    Pairing bind(JoinKind kind, Shape left, Shape right) {
        return bind(kind, left, right, Schema.builder().build());
    }

    /** With more columns after the right side's, which the operator fills. */
    Pairing bind(JoinKind kind, Shape left, Shape right, Schema extra) {
        List<JoinKey> keys = JoinKey.of(left.schema(), leftKeys, right.schema(), rightKeys);
        if (!kind.givesPairs() && condition == null) {
            return new Pairing(kind, left, right, keys.get(0), keys.get(1), null, null);
        }
        JoinedRows rows =
                JoinedRows.of(kind, left.schema(), keys.get(0), right.schema(), keys.get(1), prefix, bothKeys, extra);
        return new Pairing(
                kind,
                left,
                right,
                keys.get(0),
                keys.get(1),
                rows,
                condition == null ? null : checked(condition.bind(rows.schema())));
    }

    private static Bound checked(Bound condition) {
        if (condition.type().kind() != DataType.Kind.BOOLEAN) {
            throw new IllegalArgumentException(
                    "A join's where needs a condition, but %s is %s. Compare it with something."
                            .formatted(condition.text(), condition.type()));
        }
        if (condition.usesClock()) {
            throw new IllegalArgumentException(
                    "%s reads the clock, so a pair could match at one time and not at another. Compute it before the join."
                            .formatted(condition.text()));
        }
        return condition;
    }

    private static List<String> plus(List<String> names, String name) {
        return Stream.concat(names.stream(), Stream.of(requireNonNull(name))).toList();
    }
}
