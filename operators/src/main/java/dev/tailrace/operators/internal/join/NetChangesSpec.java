package dev.tailrace.operators.internal.join;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.operators.internal.expr.Projection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives only the net effect of each change of a join. It is a step of its own, after the merge of any parallel stages, because the two
 * halves of one result's update can come from different join keys.
 *
 * @param result its output
 * @param key what identifies a result, if anything does
 * @param copies tidies a row
 */
public record NetChangesSpec(Shape result, @Nullable KeySelector key, Projection copies) implements OperatorSpec {
    public static NetChangesSpec of(Shape input, @Nullable List<String> key) {
        return new NetChangesSpec(
                input.withChanges(true, key),
                key == null ? null : KeySelector.of(input.schema(), key),
                Tidy.copies(input.schema()));
    }

    @Override
    public String kind() {
        return "net";
    }

    @Override
    public String describe() {
        return "gives the net effect of each change";
    }

    @Override
    public List<Shape> outputs() {
        return List.of(result);
    }

    @Override
    public boolean settlesAtChangeEnd() {
        return true;
    }

    @Override
    public Operator create(OperatorContext context) {
        return new NetChanges(this, context);
    }
}
