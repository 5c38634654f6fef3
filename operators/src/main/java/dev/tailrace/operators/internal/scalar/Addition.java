package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Failures;
import dev.tailrace.operators.internal.expr.Types;
import dev.tailrace.operators.internal.math.Floats;
import dev.tailrace.operators.internal.math.Int128;
import java.math.RoundingMode;

/** Sums, differences and changes of sign. */
public final class Addition {
    private Addition() {}

    public static Bound plus(Call call) {
        requireNumbers(call);
        if (Numbers.anyFloat(call)) {
            return Numbers.inFloats(call)
                    .binary(DataType.FLOAT64, (a, b, registers) -> Floats.word(Floats.value(a) + Floats.value(b)));
        }
        return Numbers.allIntegers(call)
                ? call.binary(DataType.INT64, (a, b, registers) -> Int64Math.add(a, b))
                : addDecimals(call);
    }

    public static Bound minus(Call call) {
        if (call.operands().stream().allMatch(operand -> Types.isTimestamp(operand.type()))) {
            return subtractWords(call);
        }
        requireNumbers(call);
        if (Numbers.anyFloat(call)) {
            return Numbers.inFloats(call)
                    .binary(DataType.FLOAT64, (a, b, registers) -> Floats.word(Floats.value(a) - Floats.value(b)));
        }
        if (Numbers.allIntegers(call)) {
            return subtractWords(call);
        }
        // As a decimal, even the least int64 has a negation.
        Bound right = call.operand(1);
        DataType type = Numbers.decimal(Numbers.wholeDigits(right), right.type().scale());
        Bound decimal =
                Types.isInteger(right.type()) ? Numbers.convert(call, right, type, RoundingMode.UNNECESSARY) : right;
        return addDecimals(call.on(call.operand(0), negate(call.on(decimal))));
    }

    public static Bound negate(Call call) {
        return changeSign(call, true);
    }

    public static Bound abs(Call call) {
        return changeSign(call, false);
    }

    private static Bound changeSign(Call call, boolean always) {
        Numbers.require(call);
        DataType type = call.operand(0).type();
        if (Types.isFloat(type)) {
            return call.unary(type, (value, registers) -> always ? value ^ Long.MIN_VALUE : value & Long.MAX_VALUE);
        }
        if (Types.isWide(type)) {
            return call.unary(type, (value, registers) -> {
                if (!always && registers.high >= 0) {
                    return value;
                }
                registers.high = Int128.negateHigh(registers.high, value);
                return -value;
            });
        }
        return call.unary(
                Types.isInteger(type) ? DataType.INT64 : type,
                (value, registers) -> always || value < 0 ? Int64Math.subtract(0, value) : value);
    }

    private static Bound subtractWords(Call call) {
        return call.binary(DataType.INT64, (a, b, registers) -> Int64Math.subtract(a, b));
    }

    private static Bound addDecimals(Call call) {
        int scale = Numbers.largestScale(call);
        DataType type = Numbers.decimal(Numbers.mostWholeDigits(call) + 1, scale);
        if (!Types.isWide(type)) {
            return Numbers.aligned(call).binary(type, (a, b, registers) -> a + b);
        }
        if (Numbers.canAlign(call)) {
            return Numbers.aligned(call).wideBinary(type, (aHigh, a, bHigh, b, registers) -> {
                long low = a + b;
                registers.high = aHigh + bHigh + Int128.carry(a, b, low);
                if (!Int128.fitsDecimal(registers.high, low)) {
                    throw Failures.overflow(type);
                }
                return low;
            });
        }
        int leftShift = scale - call.operand(0).type().scale();
        int rightShift = scale - call.operand(1).type().scale();
        Range range = Range.of(type);
        return call.wideBinary(
                type,
                (aHigh, a, bHigh, b, registers) ->
                        range.accept(registers.calculator.add(aHigh, a, leftShift, bHigh, b, rightShift), registers));
    }

    private static void requireNumbers(Call call) {
        call.require(
                type -> !Types.isTimestamp(type),
                "numbers",
                "Move a timestamp by a Duration, or cast it to int64 for its nanoseconds.");
        call.require(Types::isNumber, "numbers", "Cast it to a number, or join strings with concat.");
    }
}
