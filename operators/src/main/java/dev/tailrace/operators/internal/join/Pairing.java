package dev.tailrace.operators.internal.join;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Registers;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What every join has, bound to its two streams.
 *
 * @param kind which rows it gives
 * @param left the left stream
 * @param right the right stream
 * @param leftKey the left stream's equal keys
 * @param rightKey the right stream's
 * @param rows writes joined rows; null for a semi or anti join with no condition, which needs none
 * @param condition what else a pair must meet, over a joined row
 */
public record Pairing(
        JoinKind kind,
        Shape left,
        Shape right,
        JoinKey leftKey,
        JoinKey rightKey,
        @Nullable JoinedRows rows,
        @Nullable Bound condition) {
    public JoinedRows joined() {
        return requireNonNull(rows);
    }

    /** The columns of the result. */
    public Schema schema() {
        return kind.givesPairs() ? joined().schema() : left.schema();
    }

    /** For {@code OperatorSpec.keys}. */
    public List<KeySelector> selectors() {
        return List.of(leftKey.selector(), rightKey.selector());
    }

    /** Whether a joined row meets the condition. One that is NULL does not. */
    public boolean accepts(Row joined, Registers registers) {
        if (condition == null) {
            return true;
        }
        registers.reset();
        return condition.evaluator().evaluate(joined, registers) != 0;
    }

    /** The keys and the condition, for a plan. */
    public String describe() {
        List<String> keys = IntStream.range(0, leftKey.columns().size())
                .mapToObj(this::describeKey)
                .toList();
        return (keys.isEmpty() ? "on no key" : "on " + keys) + (condition == null ? "" : " where " + condition.text());
    }

    /** Its part of {@code OperatorSpec.stateLayout}. */
    public String layout() {
        return "%s of %s and %s %s".formatted(kind.method(), left.schema(), right.schema(), describe());
    }

    private String describeKey(int index) {
        String name = leftKey.columns().get(index);
        String other = rightKey.columns().get(index);
        return name.equals(other) ? name : name + " = " + other;
    }
}
