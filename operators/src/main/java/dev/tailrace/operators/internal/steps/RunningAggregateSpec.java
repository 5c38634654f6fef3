package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.operators.internal.aggregate.Aggregation;
import dev.tailrace.operators.internal.aggregate.Aggregator;
import dev.tailrace.operators.internal.aggregate.Demands;
import java.util.List;

/** Aggregates all the rows of each key so far, and gives the new result after every row, or every change. */
public record RunningAggregateSpec(
        Shape input, KeySelector key, Aggregation aggregation, boolean changesOnly, Shape result, Templates code)
        implements OperatorSpec {

    public static RunningAggregateSpec of(Shape input, KeySelector key, Aggregator aggregates, boolean changesOnly) {

        Aggregation aggregation =
                aggregates.bind(key.schema(), new Demands(input.timed(), input.updating(), false, false));

        Shape result = input.withSchema(aggregation.output())
                .withChanges(true, key.schema().names());
        return new RunningAggregateSpec(
                input,
                key,
                aggregation,
                changesOnly,
                result,
                new Templates(input.updating() ? RevisedAggregate.class : RunningAggregate.class));
    }

    @Override
    public String kind() {
        return "aggregate";
    }

    @Override
    public String describe() {
        return "running %s, by %s%s; its state is %s"
                .formatted(
                        aggregation.text(),
                        key.schema().names(),
                        changesOnly && !input.updating() ? ", when it changes" : "",
                        input.updating() ? "freed as rows are withdrawn" : "never freed");
    }

    @Override
    public boolean hasUnboundedState() {
        return true;
    }

    @Override
    public String stateLayout() {
        return "running aggregate%s, layout 1, by %s: %s"
                .formatted(input.updating() ? " of updates" : "", key.schema(), aggregation.layout());
    }

    @Override
    public List<Shape> outputs() {
        return List.of(result);
    }

    @Override
    public List<KeySelector> keys() {
        return List.of(key);
    }

    @Override
    public boolean needsUpdateBefore(boolean outputNeeds) {
        return true;
    }

    @Override
    public boolean settlesAtChangeEnd() {
        return input.updating();
    }

    @Override
    public boolean usesClock() {
        return aggregation.usesClock();
    }

    @Override
    public Operator create(OperatorContext context) {
        return code.create(this, context);
    }
}
