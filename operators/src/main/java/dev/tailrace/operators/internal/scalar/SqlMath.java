package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Types;
import dev.tailrace.operators.internal.math.Calculator;
import dev.tailrace.operators.internal.math.FloatConversions;
import dev.tailrace.operators.internal.math.Floats;
import dev.tailrace.operators.internal.math.Products;
import java.math.RoundingMode;
import java.util.function.DoubleUnaryOperator;

/** The functions of numbers that only SQL has. The planner has checked the types. */
public final class SqlMath {
    private SqlMath() {}

    public static Bound ofFloat(Call call, DoubleUnaryOperator function) {
        return call.unary(
                DataType.FLOAT64, (word, registers) -> Floats.word(function.applyAsDouble(Floats.value(word))));
    }

    public static Bound power(Call call) {
        return call.binary(
                DataType.FLOAT64, (a, b, registers) -> Floats.word(Math.pow(Floats.value(a), Floats.value(b))));
    }

    /**
     * Rounds a float64 as it is written, so that 2.675 is a half although its binary value is a little less.
     *
     * @param digits after the point, from -18 to 37
     */
    public static Bound roundAsWritten(Call call, int digits, RoundingMode mode) {
        int scale = Math.max(0, digits + 1);
        long step = Decimals.power(Math.max(0, -digits));
        // From here up, rounding moves only digits that a float64 does not have.
        double tooCoarse = Math.pow(10, Decimals.WIDE_DIGITS - 1 - scale);
        return call.unary(DataType.FLOAT64, (word, registers) -> {
            double value = Floats.value(word);
            if (Double.isNaN(value) || Math.abs(value) >= tooCoarse) {
                return word;
            }
            Calculator calculator = registers.calculator;
            long low = FloatConversions.toDecimal(value, scale, RoundingMode.HALF_UP, calculator);
            long high = calculator.high();
            if (FloatConversions.toFloat(high, low, scale, calculator) != value) {
                low = FloatConversions.toDecimal(value, scale, RoundingMode.DOWN, calculator);
                high = calculator.high();
            }
            low = calculator.divide(high, low, 0, 1, digits - scale, mode);
            low = calculator.multiply(calculator.high(), low, 0, step);
            return Floats.word(FloatConversions.toFloat(calculator.high(), low, Math.max(0, digits), calculator));
        });
    }

    /** The greater or the lesser of two values of any one type. It is NULL if either is. */
    public static Bound extreme(Call call, boolean greater) {
        DataType type = CommonType.of(call);
        boolean isText = Types.isText(type);
        boolean isFloat = Types.isFloat(type);
        return call.on(CommonType.convert(call, call.operand(0), type), CommonType.convert(call, call.operand(1), type))
                .wideBinary(type, (aHigh, a, bHigh, b, registers) -> {
                    int order = isText
                            ? Texts.compare(a, registers.texts, b, registers.texts)
                            : isFloat ? Floats.compare(a, b) : Decimals.compare(aHigh, a, bHigh, b);
                    boolean first = (order > 0) == greater;
                    registers.high = first ? aHigh : bHigh;
                    return first ? a : b;
                });
    }

    /** A product at a smaller scale than its own, which may have up to 76 digits before it is rounded. */
    public static Bound roundedProduct(Call call, DataType type) {
        int dropped = call.operand(0).type().scale() + call.operand(1).type().scale() - type.scale();
        Range range = Range.of(type);
        return call.wideBinary(
                type,
                (aHigh, a, bHigh, b, registers) -> range.accept(
                        Products.rounded(aHigh, a, bHigh, b, dropped, RoundingMode.HALF_UP, registers.calculator),
                        registers));
    }

    /** The decimal that a float64 is written as, rounded {@code HALF_UP}: 0.1 stays 0.1 at any scale. */
    public static Bound decimalAsWritten(Call call, DataType type) {
        Range range = Range.of(type);
        int scale = type.scale();
        int finest = Math.min(scale + 1, Decimals.WIDE_DIGITS);
        return call.unary(type, (word, registers) -> {
            double value = Floats.value(word);
            if (!Double.isFinite(value)) {
                throw new ArithmeticException(value + " has no exact value. Filter such rows out first.");
            }
            Calculator calculator = registers.calculator;
            // Any shorter form is the one of 15 digits without its zeros, and 17 digits always give the value back.
            int coarsest = (int) Math.max(0, Math.min(finest, 14 - Math.floor(Math.log10(Math.abs(value)))));
            for (int tried = coarsest; tried <= finest; tried++) {
                long low = FloatConversions.toDecimal(value, tried, RoundingMode.HALF_EVEN, calculator);
                long high = calculator.high();
                if (FloatConversions.toFloat(high, low, tried, calculator) == value) {
                    return range.accept(
                            calculator.divide(high, low, 0, 1, scale - tried, RoundingMode.HALF_UP), registers);
                }
            }
            return range.accept(FloatConversions.toDecimal(value, scale, RoundingMode.HALF_UP, calculator), registers);
        });
    }
}
