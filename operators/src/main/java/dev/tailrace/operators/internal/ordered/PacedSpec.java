package dev.tailrace.operators.internal.ordered;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Shape;
import java.util.List;

/** The spec of a step that an {@link Ordering} runs. */
public interface PacedSpec extends OperatorSpec {
    Pacing pacing();

    Shape result();

    Step step(OperatorContext context);

    @Override
    default boolean hasUnboundedState() {
        return !pacing().forgets();
    }

    @Override
    default List<Shape> outputs() {
        return pacing().outputs(result());
    }

    @Override
    default int latePort() {
        return pacing().latePort();
    }

    @Override
    default List<KeySelector> keys() {
        return List.of(pacing().key());
    }

    @Override
    default boolean usesClock() {
        return !pacing().input().timed() && pacing().forgets();
    }

    @Override
    default Operator create(OperatorContext context) {
        return new Ordering(pacing(), context, step(context));
    }
}
