package dev.tailrace.operators.internal.join;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.operators.internal.steps.Checks;
import dev.tailrace.operators.internal.steps.Templates;
import java.lang.invoke.MethodHandles;
import java.util.List;

/**
 * An interval or window join of append-only streams. Ports 1 and 2 carry the late rows of the left and of the right.
 *
 * @param pairing its streams, keys and condition
 * @param reach which times match
 * @param code its clone of the operator
 */
public record TimedJoinSpec(Pairing pairing, Reach reach, Templates code) implements OperatorSpec {
    static final int LATE_LEFT = 1;

    public static TimedJoinSpec of(Pairing pairing, Reach reach) {
        for (Shape side : List.of(pairing.left(), pairing.right())) {
            Checks.appendOnly("An interval or window join", side);
            Checks.timed("An interval or window join", side);
        }
        return new TimedJoinSpec(pairing, reach, new Templates(MethodHandles.lookup(), TimedJoin.class));
    }

    @Override
    public String kind() {
        return pairing.kind().method();
    }

    @Override
    public String describe() {
        return "joins " + pairing.describe() + ", " + reach;
    }

    @Override
    public String stateLayout() {
        return "timed join, layout 1, " + pairing.layout() + ", " + reach;
    }

    @Override
    public List<Shape> outputs() {
        return List.of(
                Shape.from(List.of(pairing.left(), pairing.right()), pairing.schema()),
                pairing.left(),
                pairing.right());
    }

    @Override
    public List<KeySelector> keys() {
        return pairing.selectors();
    }

    @Override
    public int latePort() {
        return LATE_LEFT;
    }

    @Override
    public Operator create(OperatorContext context) {
        return code.create(this, context);
    }
}
