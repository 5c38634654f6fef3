package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Types;
import java.math.RoundingMode;

/** The one type in which several values can stand for each other. */
final class CommonType {
    private CommonType() {}

    /** Refuses operands that cannot be compared or exchanged. */
    static void check(Call call) {
        Bound first = call.operand(0);
        for (Bound other : call.operands()) {
            boolean numbers = Types.isNumber(first.type()) && Types.isNumber(other.type());
            if (!numbers && first.type().kind() != other.type().kind()) {
                throw call.refuse(("%s is %s but %s is %s. Numbers go with numbers, and other types only with their "
                                + "own. Cast one of them, or use a literal of the other's type.")
                        .formatted(first.text(), first.type(), other.text(), other.type()));
            }
        }
        if (Numbers.anyFloat(call)) {
            Numbers.checkMayFloat(call);
        }
    }

    /** The common type of the operands, not nullable. */
    static DataType of(Call call) {
        check(call);
        DataType first = call.operand(0).type().notNull();
        if (call.operands().stream()
                .allMatch(operand -> operand.type().notNull().equals(first))) {
            return first;
        }
        if (Types.isTimestamp(first)) {
            return DataType.timestamp(call.operands().stream()
                    .mapToInt(operand -> operand.type().precision())
                    .max()
                    .orElseThrow());
        }
        if (Numbers.anyFloat(call)) {
            return DataType.FLOAT64;
        }
        return Numbers.allIntegers(call)
                ? DataType.INT64
                : Numbers.decimal(Numbers.mostWholeDigits(call), Numbers.largestScale(call));
    }

    /** Gives one of the operands the words of the common type. */
    static Bound convert(Call call, Bound operand, DataType common) {
        if (Types.isFloat(common)) {
            return Numbers.toFloat(call, operand);
        }
        return common.kind() == DataType.Kind.DECIMAL
                        && !operand.type().notNull().equals(common)
                ? Numbers.convert(call, operand, common, RoundingMode.UNNECESSARY)
                : operand;
    }
}
