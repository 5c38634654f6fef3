package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Evaluator;
import java.lang.invoke.MethodHandles;

/** Puts a filter on any aggregate, by way of the rule that all of them pass over NULL. */
public final class Filters {
    private Filters() {}

    /** The same call, with arguments that are NULL unless the condition is true. */
    public static Call apply(Call call, Bound condition) {
        call.on(condition)
                .require(
                        type -> type.kind() == DataType.Kind.BOOLEAN,
                        "a condition as its filter",
                        "Compare it with something, as in gt(0).");
        return call.on(call.operands().stream()
                .map(argument -> filtered(argument, condition))
                .toArray(Bound[]::new));
    }

    private static Bound filtered(Bound argument, Bound condition) {
        return new Bound(
                Specializer.instance(MethodHandles.lookup(), Evaluator.class, Filtered.class, condition, argument),
                argument.type().nullable(),
                argument.text() + " where " + condition.text(),
                argument.usesClock() || condition.usesClock());
    }
}
