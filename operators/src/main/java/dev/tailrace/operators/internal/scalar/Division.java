package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Failures;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.expr.Types;
import dev.tailrace.operators.internal.expr.UnaryFunction;
import dev.tailrace.operators.internal.math.Calculator;
import dev.tailrace.operators.internal.math.FloatConversions;
import dev.tailrace.operators.internal.math.Floats;
import java.math.RoundingMode;

/** Quotients, remainders and rounding. */
public final class Division {
    private Division() {}

    public static Bound divide(Call call) {
        Numbers.require(call);
        if (Numbers.anyFloat(call)) {
            return Numbers.inFloats(call)
                    .binary(DataType.FLOAT64, (a, b, registers) -> Floats.word(Floats.value(a) / Floats.value(b)));
        }
        return divide(call, Numbers.defaultScale(call.operand(0).type()), Numbers.DEFAULT_ROUNDING);
    }

    public static Bound divide(Call call, int scale, RoundingMode mode) {
        Numbers.require(call);
        call.require(Types::isExact, "exact numbers", "Cast it to a decimal, or leave out the scale and rounding.");
        int divisorScale = call.operand(1).type().scale();
        int shift = scale + divisorScale - call.operand(0).type().scale();
        DataType type = rounded(Numbers.wholeDigits(call.operand(0)) + divisorScale, scale, shift);
        Range range = Range.of(type);
        return call.wideBinary(type, (aHigh, a, bHigh, b, registers) -> {
            checkDivisor(bHigh | b);
            return range.accept(registers.calculator.divide(aHigh, a, bHigh, b, shift, mode), registers);
        });
    }

    public static Bound mod(Call call) {
        Numbers.require(call);
        if (Numbers.anyFloat(call)) {
            return Numbers.inFloats(call)
                    .binary(DataType.FLOAT64, (a, b, registers) -> Floats.word(Floats.value(a) % Floats.value(b)));
        }
        if (Numbers.allIntegers(call)) {
            return call.binary(DataType.INT64, Division::remainder);
        }
        int scale = Numbers.largestScale(call);
        DataType type = Numbers.decimal(
                Math.min(Numbers.wholeDigits(call.operand(0)), Numbers.wholeDigits(call.operand(1))), scale);
        if (Numbers.mostWholeDigits(call) + scale <= Decimals.NARROW_DIGITS) {
            return Numbers.aligned(call).binary(type, Division::remainder);
        }
        int leftShift = scale - call.operand(0).type().scale();
        int rightShift = scale - call.operand(1).type().scale();
        return call.wideBinary(type, (aHigh, a, bHigh, b, registers) -> {
            checkDivisor(bHigh | b);
            long low = registers.calculator.remainder(aHigh, a, leftShift, bHigh, b, rightShift);
            registers.high = registers.calculator.high();
            return low;
        });
    }

    public static Bound round(Call call, int scale, RoundingMode mode) {
        Numbers.require(call);
        Bound number = call.operand(0);
        if (Types.isFloat(number.type())) {
            return call.unary(DataType.FLOAT64, roundFloat(scale, mode));
        }
        DataType type = rounded(
                Numbers.wholeDigits(number), scale, scale - number.type().scale());
        return Numbers.convert(call, number, type, mode);
    }

    private static UnaryFunction roundFloat(int scale, RoundingMode mode) {
        // From here up, rounding moves at most the 38th digit, and the nearest float64 is the value itself.
        double tooCoarse = Math.pow(10, Decimals.WIDE_DIGITS - 1 - scale);
        return (word, registers) -> {
            double value = Floats.value(word);
            if (Double.isNaN(value) || Math.abs(value) >= tooCoarse) {
                return word;
            }
            Calculator calculator = registers.calculator;
            long low = FloatConversions.toDecimal(value, scale, mode, calculator);
            return Floats.word(FloatConversions.toFloat(calculator.high(), low, scale, calculator));
        };
    }

    /** Dropping digits can carry into a new whole one: 9.99 becomes 10.0. */
    private static DataType rounded(int wholeDigits, int scale, int shift) {
        return Numbers.decimal(shift < 0 ? wholeDigits + 1 : wholeDigits, scale);
    }

    private static long remainder(long left, long right, Registers registers) {
        checkDivisor(right);
        return left % right;
    }

    private static void checkDivisor(long bits) {
        if (bits == 0) {
            throw Failures.divisionByZero();
        }
    }
}
