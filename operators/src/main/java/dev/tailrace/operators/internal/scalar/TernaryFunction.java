package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Evaluator;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.expr.Types;
import java.lang.invoke.MethodHandles;

/** A function of three values, not NULL, that have one word each. If its type is nullable it may set the NULL flag. */
interface TernaryFunction {
    long apply(long a, long b, long c, Registers registers);

    default Bound bind(Call call, DataType type) {
        return call.result(
                Types.nullableIf(call.anyNullable(), type),
                Specializer.instance(MethodHandles.lookup(), Evaluator.class, Ternary.class, call, this));
    }
}
