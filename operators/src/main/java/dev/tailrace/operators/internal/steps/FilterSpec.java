package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Evaluator;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.function.Predicate;

/** Keeps the rows for which a condition is true. */
public record FilterSpec(String kind, Bound condition, Shape stream, Templates code) implements OperatorSpec {
    public static FilterSpec where(Shape input, Bound condition) {
        if (condition.type().kind() != DataType.Kind.BOOLEAN) {
            throw new IllegalArgumentException("where needs a condition, but %s is %s. Compare it with something."
                    .formatted(condition.text(), condition.type()));
        }
        Checks.repeatable(input, condition);
        return new FilterSpec("where", condition, input, new Templates(Filter.class));
    }

    public static FilterSpec filter(Shape input, Predicate<Row> test) {
        Evaluator evaluator = Specializer.instance(MethodHandles.lookup(), Evaluator.class, UserCondition.class, test);
        Bound condition = new Bound(evaluator, DataType.BOOLEAN, "by a function", false);
        return new FilterSpec("filter", condition, input, new Templates(Filter.class));
    }

    @Override
    public String describe() {
        return kind + " " + condition.text();
    }

    @Override
    public List<Shape> outputs() {
        return List.of(stream);
    }

    /** Without the old value it could not tell that an update has taken a row out of its result. */
    @Override
    public boolean needsUpdateBefore(boolean outputNeeds) {
        return true;
    }

    @Override
    public boolean usesClock() {
        return condition.usesClock();
    }

    @Override
    public Operator create(OperatorContext context) {
        return code.create(this, context);
    }
}
