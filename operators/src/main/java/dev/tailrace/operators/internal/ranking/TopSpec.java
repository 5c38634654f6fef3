package dev.tailrace.operators.internal.ranking;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Shape;
import java.util.List;
import java.util.stream.Stream;

/** Keeps the best rows of each key up to date. */
public record TopSpec(Shape input, KeySelector key, Ranks ranks, Shape result) implements OperatorSpec {
    public static TopSpec of(Shape input, KeySelector key, Ranks ranks) {
        List<String> within =
                ranks.column() != null ? List.of(ranks.column()) : ranks.limit() == 1 ? List.of() : input.key();
        List<String> resultKey = within == null
                ? null
                : Stream.concat(key.schema().names().stream(), within.stream())
                        .distinct()
                        .toList();
        return new TopSpec(
                input,
                key,
                ranks,
                input.withSchema(ranks.output(input.schema(), List.of())).withChanges(true, resultKey));
    }

    /** Whether a result is identified by its place, rather than by the row that holds it. */
    boolean byPlace() {
        return ranks.column() != null || ranks.limit() == 1;
    }

    @Override
    public String kind() {
        return "top";
    }

    @Override
    public String describe() {
        return "%s, of each %s; its state has no bound: %s"
                .formatted(
                        ranks,
                        key.schema().names(),
                        input.updating() ? "every row is kept until it is withdrawn" : "the top of every key is kept");
    }

    @Override
    public boolean hasUnboundedState() {
        return true;
    }

    @Override
    public String skips() {
        return "rows outside the top, and withdrawals of rows that it does not hold";
    }

    @Override
    public String stateLayout() {
        return "%s, %s, layout 1, by %s, of %s"
                .formatted(ranks, input.updating() ? "updating" : "append-only", key.schema(), input.schema());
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
        return true;
    }

    @Override
    public Operator create(OperatorContext context) {
        return new ContinuousTop(this, context);
    }
}
