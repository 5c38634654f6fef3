package dev.tailrace.operators.internal.asof;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.operators.internal.join.JoinKey;
import java.util.List;

/**
 * Turns the changes of a table into versions, which are inserts, and ends of validity, which are deletes.
 *
 * <p>A withdrawn row carries the time that it came with, which says when it began and not when it ended. So it ends at its
 * stream's watermark, if that is later. This is a step of its own because the join sees only the least of two watermarks.
 */
public record ValiditySpec(Shape input, JoinKey key) implements OperatorSpec {
    @Override
    public String kind() {
        return "validity";
    }

    @Override
    public String describe() {
        return "versions by " + key.columns() + ", which a delete ends at the watermark";
    }

    @Override
    public List<Shape> outputs() {
        return List.of(input.withChanges(true, null));
    }

    /** A stream with no key gives an update as a delete and an insert, so a delete is not final until its change ends. */
    @Override
    public boolean settlesAtChangeEnd() {
        return input.key() == null;
    }

    /** An update may move a row to another key. */
    @Override
    public boolean needsUpdateBefore(boolean outputNeeds) {
        return true;
    }

    @Override
    public Operator create(OperatorContext context) {
        return new Validity(this, context);
    }
}
