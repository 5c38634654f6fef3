package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Evaluator;
import dev.tailrace.operators.internal.expr.Registers;
import java.util.function.Predicate;

/** A user's predicate as an expression. A template: see {@link Specializer}. */
final class UserCondition implements Evaluator {
    private final Predicate<Row> test;

    UserCondition(Predicate<Row> test) {
        this.test = test;
    }

    @Override
    public long evaluate(Row row, Registers registers) {
        return test.test(row) ? 1 : 0;
    }
}
