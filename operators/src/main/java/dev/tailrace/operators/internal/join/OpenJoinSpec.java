package dev.tailrace.operators.internal.join;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.operators.internal.expr.Projection;
import dev.tailrace.operators.internal.steps.Templates;
import java.lang.invoke.MethodHandles;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A join with no window. If its result updates, it gives bare inserts and deletes as rows come, and a {@link NetChangesSpec} must follow.
 *
 * @param pairing its streams, keys and condition
 * @param timeToLive the nanoseconds of event time that a row is held for, or {@link #FOR_EVER}
 * @param result its output, whose key is not known until the changes are netted
 * @param leftCopies tidies a left row
 * @param rightCopies tidies a right row
 * @param code its clone of the operator
 */
public record OpenJoinSpec(
        Pairing pairing, long timeToLive, Shape result, Projection leftCopies, Projection rightCopies, Templates code)
        implements OperatorSpec {
    public static final long FOR_EVER = -1;

    public static OpenJoinSpec of(Pairing pairing, long timeToLive) {
        Shape left = pairing.left();
        Shape right = pairing.right();
        boolean updates = left.updating()
                || right.updating()
                || pairing.kind().keepsLeft()
                || pairing.kind().keepsRight();
        Shape result = Shape.from(List.of(left, right), pairing.schema()).withChanges(updates, null);
        return new OpenJoinSpec(
                pairing,
                timeToLive,
                result,
                Tidy.copies(left.schema()),
                Tidy.copies(right.schema()),
                new Templates(MethodHandles.lookup(), OpenJoin.class));
    }

    /** The columns that identify a result, or null. A forgotten row leaves results that nothing withdraws, so with a time to live none do. */
    public @Nullable List<String> resultKey() {
        return expires() ? null : ResultKeys.of(pairing);
    }

    boolean expires() {
        return timeToLive != FOR_EVER;
    }

    @Override
    public String kind() {
        return pairing.kind().method();
    }

    @Override
    public String describe() {
        return "joins " + pairing.describe()
                + (expires()
                        ? ", holding each row for " + Durations.format(Duration.ofNanos(timeToLive)) + " of event time"
                        : "; its state has no bound, as it holds every row that is not withdrawn");
    }

    @Override
    public boolean hasUnboundedState() {
        return !expires();
    }

    @Override
    public String stateLayout() {
        return "unwindowed join, layout 1, %s, updating %b and %b, time to live %s"
                .formatted(
                        pairing.layout(),
                        pairing.left().updating(),
                        pairing.right().updating(),
                        timeToLive);
    }

    @Override
    public List<Shape> outputs() {
        return List.of(result);
    }

    @Override
    public List<KeySelector> keys() {
        return pairing.selectors();
    }

    @Override
    public boolean needsUpdateBefore(boolean outputNeeds) {
        return true;
    }

    /** Nothing may expire between the rows of one change. */
    @Override
    public boolean settlesAtChangeEnd() {
        return expires();
    }

    @Override
    public Operator create(OperatorContext context) {
        return code.create(this, context);
    }
}
