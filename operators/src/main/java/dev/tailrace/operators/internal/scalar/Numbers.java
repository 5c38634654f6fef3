package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Types;
import dev.tailrace.operators.internal.expr.UnaryFunction;
import dev.tailrace.operators.internal.math.FloatConversions;
import dev.tailrace.operators.internal.math.Floats;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The rules for the digits of exact numbers, and the conversions that let two numbers meet. */
public final class Numbers {
    /** Halves go to the even neighbour, which adds no bias to a long run of results. */
    public static final RoundingMode DEFAULT_ROUNDING = RoundingMode.HALF_EVEN;

    private static final int EXTRA_QUOTIENT_DIGITS = 6;

    private Numbers() {}

    /** The scale of a quotient when the user gives none. It stops growing where whole digits would run short. */
    public static int defaultScale(DataType dividend) {
        return Math.max(dividend.scale(), Math.min(dividend.scale() + EXTRA_QUOTIENT_DIGITS, Decimals.NARROW_DIGITS));
    }

    public static int checkScale(int scale) {
        if (scale < 0 || scale > Decimals.WIDE_DIGITS) {
            throw new IllegalArgumentException("There is no scale %d. Give one from 0 to 38.".formatted(scale));
        }
        return scale;
    }

    public static void require(Call call) {
        call.require(Types::isNumber, "numbers", "Cast it to int64, a decimal or float64.");
    }

    /** The nearest float64 to a number. */
    public static Bound toFloat(Call call, Bound number) {
        if (Types.isFloat(number.type())) {
            return number;
        }
        int scale = number.type().scale();
        boolean wide = Types.isWide(number.type());
        return call.on(number)
                .unary(
                        DataType.FLOAT64,
                        (value, registers) -> Floats.word(FloatConversions.toFloat(
                                wide ? registers.high : value >> 63, value, scale, registers.calculator)));
    }

    static boolean anyFloat(Call call) {
        return call.operands().stream().anyMatch(operand -> Types.isFloat(operand.type()));
    }

    static boolean allIntegers(Call call) {
        return call.operands().stream().allMatch(operand -> Types.isInteger(operand.type()));
    }

    /** Brings both operands to float64. */
    static Call inFloats(Call call) {
        checkMayFloat(call);
        return call.on(toFloat(call, call.operand(0)), toFloat(call, call.operand(1)));
    }

    /** An int64 or a decimal may be money, so only a literal one turns into a float64 without being told to. */
    static void checkMayFloat(Call call) {
        for (Bound operand : call.operands()) {
            boolean harmless = Types.isFloat(operand.type())
                    || operand.type().kind() == DataType.Kind.INT32
                    || operand.evaluator() instanceof Constant;
            if (!harmless) {
                throw call.refuse(("%s is %s, and mixing it with a float64 would lose its exactness. Write an exact "
                                + "literal such as decimal(\"1.5\"), or cast one side: cast(DataType.FLOAT64).")
                        .formatted(operand.text(), operand.type()));
            }
        }
    }

    /** The most digits before the point. An integer literal counts only those it has. */
    static int wholeDigits(Bound number) {
        DataType type = number.type();
        if (type.kind() == DataType.Kind.DECIMAL) {
            return type.precision() - type.scale();
        }
        if (number.evaluator() instanceof Constant constant) {
            return BigDecimal.valueOf(constant.low()).precision();
        }
        return type.kind() == DataType.Kind.INT32 ? 10 : 19;
    }

    static int mostWholeDigits(Call call) {
        return call.operands().stream().mapToInt(Numbers::wholeDigits).max().orElseThrow();
    }

    static int largestScale(Call call) {
        return call.operands().stream()
                .mapToInt(operand -> operand.type().scale())
                .max()
                .orElseThrow();
    }

    /** A decimal with these digits, or as many of the whole ones as fit. */
    static DataType decimal(int wholeDigits, int scale) {
        return DataType.decimal(Math.max(1, Math.min(wholeDigits + scale, Decimals.WIDE_DIGITS)), scale);
    }

    /** Whether both operands can be brought to the larger scale within 38 digits. */
    static boolean canAlign(Call call) {
        return mostWholeDigits(call) + largestScale(call) <= Decimals.WIDE_DIGITS;
    }

    /** Brings both operands to the larger scale, where {@link #canAlign} says that is safe. */
    static Call aligned(Call call) {
        int scale = largestScale(call);
        return call.on(atScale(call, call.operand(0), scale), atScale(call, call.operand(1), scale));
    }

    static boolean anyWide(Call call) {
        return call.operands().stream().anyMatch(operand -> Types.isWide(operand.type()));
    }

    /** Converts an exact number to an exact type. A value that does not fit fails when it comes. */
    static Bound convert(Call call, Bound number, DataType target, RoundingMode mode) {
        int shift = target.scale() - number.type().scale();
        boolean wide = Types.isWide(number.type());
        boolean alwaysFits = target.kind() == DataType.Kind.DECIMAL
                ? shift >= 0 && wholeDigits(number) <= target.precision() - target.scale()
                : target.kind() == DataType.Kind.INT64 && Types.isInteger(number.type());
        if (alwaysFits) {
            return call.on(number).unary(target, widening(wide, Types.isWide(target), shift));
        }
        Range range = Range.of(target);
        return call.on(number).unary(target, (value, registers) -> {
            long high = wide ? registers.high : value >> 63;
            return range.accept(registers.calculator.divide(high, value, 0, 1, shift, mode), registers);
        });
    }

    private static Bound atScale(Call call, Bound number, int scale) {
        return number.type().scale() == scale
                ? number
                : convert(call, number, decimal(wholeDigits(number), scale), RoundingMode.UNNECESSARY);
    }

    private static UnaryFunction widening(boolean fromWide, boolean toWide, int shift) {
        long factor = Decimals.power(shift);
        if (!toWide) {
            return (value, registers) -> value * factor;
        }
        return (value, registers) -> {
            // What a wide value has beyond its low word, when that is read as signed.
            long upper = fromWide ? registers.high + (value >>> 63) : 0;
            registers.high = Decimals.scaleUpHigh(value, shift) + upper * factor;
            return value * factor;
        };
    }
}
