package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Applies a user's function to each row.
 *
 * @param kind {@code map} or {@code flatMap}
 * @param function makes the code for one running operator, given where its results go
 * @param oneForOne whether each row gives exactly one, so that the halves of an update stay a pair
 * @param result the stream that it gives
 * @param code its clone
 */
public record FunctionSpec(
        String kind, Function<Results, Consumer<Row>> function, boolean oneForOne, Shape result, Templates code)
        implements OperatorSpec {
    public static FunctionSpec map(Shape input, Schema result, Function<Results, Consumer<Row>> function) {
        return new FunctionSpec("map", function, true, input.withSchema(result), new Templates(Apply.class));
    }

    public static FunctionSpec flatMap(Shape input, Schema result, Function<Results, Consumer<Row>> function) {
        return new FunctionSpec("flatMap", function, false, input.withSchema(result), new Templates(Apply.class));
    }

    @Override
    public String describe() {
        return kind + " by a function to " + result.schema();
    }

    @Override
    public List<Shape> outputs() {
        return List.of(result);
    }

    @Override
    public Operator create(OperatorContext context) {
        return code.create(this, context);
    }
}
