package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Shape;
import java.util.List;

/** Sorts each run of rows that have the same event time and belong to one change. */
public record OrderTiesSpec(Shape stream, List<String> columns) implements OperatorSpec {
    public OrderTiesSpec {
        Checks.appendOnly("orderTiesBy", stream);
        columns.forEach(stream.schema()::field);
    }

    @Override
    public String kind() {
        return "orderTiesBy";
    }

    @Override
    public String describe() {
        return "orders rows of equal time by " + String.join(", ", columns);
    }

    @Override
    public List<Shape> outputs() {
        return List.of(stream);
    }

    @Override
    public boolean awaitsChangeEnd() {
        return true;
    }

    @Override
    public Operator create(OperatorContext context) {
        return new OrderTies(this, context);
    }
}
