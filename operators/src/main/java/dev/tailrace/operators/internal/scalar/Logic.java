package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Evaluator;
import dev.tailrace.operators.internal.expr.Notation;
import dev.tailrace.operators.internal.expr.Term;
import dev.tailrace.operators.internal.expr.Trees;
import dev.tailrace.operators.internal.expr.Types;
import java.lang.invoke.MethodHandles;

/** Three-valued logic, and the tests for NULL. */
public final class Logic {
    private static final Notation AND = Notation.infix("and");
    private static final Notation OR = Notation.infix("or");

    private Logic() {}

    public static Term and(Term left, Term right) {
        return Term.chain(AND, call -> connect(call, false), left, right);
    }

    public static Term or(Term left, Term right) {
        return Term.chain(OR, call -> connect(call, true), left, right);
    }

    public static Bound not(Call call) {
        requireConditions(call);
        return call.unary(DataType.BOOLEAN, (value, registers) -> value ^ 1);
    }

    public static Bound testNull(Call call, boolean wantsNull) {
        return call.result(
                DataType.BOOLEAN,
                Specializer.instance(
                        MethodHandles.lookup(), Evaluator.class, NullTest.class, call.operand(0), wantsNull));
    }

    static void requireConditions(Call call) {
        call.require(
                type -> type.kind() == DataType.Kind.BOOLEAN, "conditions", "Compare it with something, as in gt(0).");
    }

    private static Bound connect(Call call, boolean decisive) {
        requireConditions(call);
        return Trees.balanced(call.operands(), (left, right) -> {
            Call pair = call.on(left, right);
            return pair.result(
                    Types.nullableIf(pair.anyNullable(), DataType.BOOLEAN),
                    Specializer.instance(
                            MethodHandles.lookup(), Evaluator.class, Connective.class, left, right, decisive));
        });
    }
}
