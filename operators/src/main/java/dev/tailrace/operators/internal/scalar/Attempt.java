package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Evaluator;
import dev.tailrace.operators.internal.expr.Registers;

/** A conversion that gives NULL where it would fail. Only such a row allocates. */
public record Attempt(Bound conversion, Evaluator source) implements Evaluator {
    /** The operands are a value, and a conversion of that value. */
    public static Bound bind(Call call) {
        return call.result(
                call.operand(1).type().nullable(),
                new Attempt(call.operand(1), call.operand(0).evaluator()));
    }

    @Override
    public long evaluate(Row row, Registers registers) {
        try {
            long value = conversion.evaluator().evaluate(row, registers);
            registers.isNull &= conversion.type().isNullable();
            return value;
        } catch (ArithmeticException | IllegalArgumentException e) {
            // A failure of the value itself is not forgiven: this throws it again.
            source.evaluate(row, registers);
            return Literals.evaluateNull(row, registers);
        }
    }
}
