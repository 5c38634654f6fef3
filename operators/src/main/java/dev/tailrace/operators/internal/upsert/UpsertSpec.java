package dev.tailrace.operators.internal.upsert;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.operators.internal.steps.Templates;
import java.lang.invoke.MethodHandles;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * Keeps the last row of each key, and gives the changes to that table. Its second input, if it has one, is of deletes.
 *
 * @param input the stream of rows
 * @param key what identifies a row
 * @param retention the nanoseconds of event time that a row is held for, or {@link #FOR_EVER}
 * @param inputs 2 if it takes deletes, else 1
 * @param code its clone of the operator
 */
public record UpsertSpec(Shape input, KeySelector key, long retention, int inputs, Templates code)
        implements OperatorSpec {
    public static final long FOR_EVER = -1;

    /** The port for the keys of deletes that found no row. */
    public static final int UNMATCHED_DELETES = 1;

    public static UpsertSpec of(Shape input, KeySelector key, long retention, int inputs) {
        return new UpsertSpec(input, key, retention, inputs, new Templates(MethodHandles.lookup(), Upsert.class));
    }

    @Override
    public String kind() {
        return "upsert";
    }

    @Override
    public String describe() {
        return "keeps the last row by %s%s"
                .formatted(
                        key.schema().names(),
                        retention == FOR_EVER
                                ? "; its state is never freed, except by deletes"
                                : ", for " + Durations.format(Duration.ofNanos(retention)) + " of event time");
    }

    @Override
    public boolean hasUnboundedState() {
        return retention == FOR_EVER;
    }

    @Override
    public String skips() {
        return "deletes of keys that it does not hold";
    }

    @Override
    public String stateLayout() {
        return "upsert, layout 1, by %s, %s: %s"
                .formatted(key.schema(), retention == FOR_EVER ? "for ever" : "with timers", input.schema());
    }

    @Override
    public List<Shape> outputs() {
        return List.of(input.withChanges(true, key.schema().names()), Shape.appendOnly(key.schema(), 0));
    }

    @Override
    public List<KeySelector> keys() {
        return Collections.nCopies(inputs, key);
    }

    @Override
    public Operator create(OperatorContext context) {
        return code.create(this, context);
    }
}
