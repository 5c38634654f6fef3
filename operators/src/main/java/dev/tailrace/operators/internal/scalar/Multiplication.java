package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Types;
import dev.tailrace.operators.internal.math.Floats;

/** Products. */
public final class Multiplication {
    private Multiplication() {}

    public static Bound times(Call call) {
        Numbers.require(call);
        if (Numbers.anyFloat(call)) {
            return Numbers.inFloats(call)
                    .binary(DataType.FLOAT64, (a, b, registers) -> Floats.word(Floats.value(a) * Floats.value(b)));
        }
        return Numbers.allIntegers(call)
                ? call.binary(DataType.INT64, (a, b, registers) -> Int64Math.multiply(a, b))
                : multiplyDecimals(call);
    }

    private static Bound multiplyDecimals(Call call) {
        Bound left = call.operand(0);
        Bound right = call.operand(1);
        int scale = left.type().scale() + right.type().scale();
        if (scale > Decimals.WIDE_DIGITS) {
            throw call.refuse("the product has %d digits after the point, and 38 is the most. Round an operand first."
                    .formatted(scale));
        }
        DataType type = Numbers.decimal(Numbers.wholeDigits(left) + Numbers.wholeDigits(right), scale);
        if (!Types.isWide(type)) {
            return call.binary(type, (a, b, registers) -> a * b);
        }
        if (!Numbers.anyWide(call)) {
            // The product of two words has at most 38 digits.
            return call.binary(type, (a, b, registers) -> {
                registers.high = Math.multiplyHigh(a, b);
                return a * b;
            });
        }
        Range range = Range.of(type);
        return call.wideBinary(
                type,
                (aHigh, a, bHigh, b, registers) ->
                        range.accept(registers.calculator.multiply(aHigh, a, bHigh, b), registers));
    }
}
