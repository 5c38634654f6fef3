package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.expr.Types;
import dev.tailrace.operators.internal.math.Floats;

/**
 * One of the six comparisons, as the orders of its operands for which it holds. It is a record so that the JIT folds
 * them.
 */
public record Comparison(String symbol, boolean ifLess, boolean ifEqual, boolean ifGreater) {
    public static final Comparison EQUAL = new Comparison("=", false, true, false);
    public static final Comparison NOT_EQUAL = new Comparison("<>", true, false, true);
    public static final Comparison LESS = new Comparison("<", true, false, false);
    public static final Comparison AT_MOST = new Comparison("<=", true, true, false);
    public static final Comparison GREATER = new Comparison(">", false, false, true);
    public static final Comparison AT_LEAST = new Comparison(">=", false, true, true);

    public Bound bind(Call call) {
        CommonType.check(call);
        DataType type = call.operand(0).type();
        if (Numbers.anyFloat(call)) {
            return Numbers.inFloats(call).binary(DataType.BOOLEAN, (a, b, registers) -> holds(Floats.compare(a, b), 0));
        }
        if (Types.isText(type)) {
            return call.binary(DataType.BOOLEAN, this::compareTexts);
        }
        return Types.isExact(type) ? compareExact(call) : compareWords(call);
    }

    private Bound compareExact(Call call) {
        if (!Numbers.canAlign(call)) {
            int leftShift = Numbers.largestScale(call) - call.operand(0).type().scale();
            int rightShift = Numbers.largestScale(call) - call.operand(1).type().scale();
            return call.wideBinary(
                    DataType.BOOLEAN,
                    (aHigh, a, bHigh, b, registers) ->
                            holds(registers.calculator.compare(aHigh, a, leftShift, bHigh, b, rightShift), 0));
        }
        Call aligned = Numbers.aligned(call);
        return Numbers.anyWide(aligned)
                ? aligned.wideBinary(
                        DataType.BOOLEAN,
                        (aHigh, a, bHigh, b, registers) -> holds(Decimals.compare(aHigh, a, bHigh, b), 0))
                : compareWords(aligned);
    }

    private Bound compareWords(Call call) {
        return call.binary(DataType.BOOLEAN, (a, b, registers) -> holds(a, b));
    }

    private long compareTexts(long left, long right, Registers registers) {
        if (ifLess == ifGreater && (Texts.isShort(left) || Texts.isShort(right))) {
            return holds(left, right);
        }
        return holds(Texts.compare(left, registers.texts, right, registers.texts), 0);
    }

    /** Written so that a constant comparison folds to one test of the operands. */
    private long holds(long left, long right) {
        boolean holds;
        if (ifLess == ifGreater) {
            holds = ifEqual ? left == right : left != right;
        } else if (ifLess) {
            holds = ifEqual ? left <= right : left < right;
        } else {
            holds = ifEqual ? left >= right : left > right;
        }
        return holds ? 1 : 0;
    }
}
