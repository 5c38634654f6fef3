package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.row.Schema;
import java.util.List;

/** Passes on the rows of all its inputs. With one input it marks the start of a new stage. */
public record UnionSpec(Shape result, int inputs, boolean startsStage) implements OperatorSpec {
    public static UnionSpec of(List<Shape> inputs) {
        Schema schema = inputs.get(0).schema();
        for (Shape input : inputs) {
            if (!input.schema().equals(schema)) {
                throw new IllegalArgumentException(
                        "union needs streams with the same columns, not %s and %s. Use select to make them alike."
                                .formatted(schema, input.schema()));
            }
        }
        Shape result = Shape.from(inputs, schema).withChanges(inputs.stream().anyMatch(Shape::updating), null);
        return new UnionSpec(result, inputs.size(), false);
    }

    public static UnionSpec newStage(Shape input) {
        return new UnionSpec(input, 1, true);
    }

    @Override
    public String kind() {
        return startsStage ? "onNewThread" : "union";
    }

    @Override
    public String describe() {
        return "passes its rows on";
    }

    @Override
    public List<Shape> outputs() {
        return List.of(result);
    }

    @Override
    public Operator create(OperatorContext context) {
        return new Union(this, context);
    }
}
