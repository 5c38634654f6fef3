package dev.tailrace.operators.internal.expr;

import java.util.List;
import java.util.function.Function;

/** Builds the operations that SQL has and the Java API does not. */
public final class Terms {
    private Terms() {}

    /** An operation on one or more operands, in a holder of their class. */
    public static TermHolder apply(
            Notation notation, Function<Call, Bound> binder, List<? extends TermHolder> operands) {
        return operands.get(0)
                .holding(new Term(
                        notation,
                        binder,
                        operands.stream().map(TermHolder::held).toList()));
    }
}
