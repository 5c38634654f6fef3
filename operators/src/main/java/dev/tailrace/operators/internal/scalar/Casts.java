package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.DataType.Kind;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.expr.Types;
import dev.tailrace.operators.internal.math.FloatConversions;
import dev.tailrace.operators.internal.math.Floats;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Decides which types convert to which, and how. */
public final class Casts {
    private Casts() {}

    /** The result is nullable if the operand or the target is. An exact cast has the mode {@code UNNECESSARY}. */
    public static Bound cast(Call call, DataType target, RoundingMode mode) {
        Kind source = call.operand(0).type().kind();
        if (!targetsOf(source).contains(target.kind())) {
            String choices = targetsOf(source).stream().map(Casts::name).collect(Collectors.joining(", "));
            throw call.refuse("there is no cast from %s to %s. Cast to one of: %s."
                    .formatted(name(source), name(target.kind()), choices));
        }
        if (mode != RoundingMode.UNNECESSARY && !Types.isExact(target) && !Types.isTimestamp(target)) {
            throw call.refuse(
                    "only a cast to an integer, a decimal or a timestamp takes a RoundingMode. Leave it out.");
        }
        Bound converted = convert(call, target.notNull(), mode);
        return target.isNullable() ? Conditionals.orNullable(call, converted) : converted;
    }

    private static List<Kind> targetsOf(Kind source) {
        return switch (source) {
            case BOOLEAN, DECIMAL, FLOAT64 ->
                List.of(Kind.BOOLEAN, Kind.INT32, Kind.INT64, Kind.FLOAT64, Kind.DECIMAL, Kind.STRING);
            case INT32, INT64, STRING ->
                List.of(Kind.BOOLEAN, Kind.INT32, Kind.INT64, Kind.FLOAT64, Kind.DECIMAL, Kind.TIMESTAMP, Kind.STRING);
            case TIMESTAMP -> List.of(Kind.INT64, Kind.TIMESTAMP, Kind.STRING);
            case BYTES -> List.of(Kind.BYTES);
        };
    }

    private static Bound convert(Call call, DataType target, RoundingMode mode) {
        Bound operand = call.operand(0);
        if (operand.type().notNull().equals(target)) {
            return call.result(operand.type(), operand.evaluator());
        }
        if (operand.type().kind() == Kind.STRING) {
            return StringCasts.parse(call, target, mode);
        }
        // From here on a boolean is the integer 0 or 1, and a timestamp is its nanoseconds, as their words already are.
        return switch (target.kind()) {
            case STRING -> StringCasts.format(call);
            case TIMESTAMP -> Timestamps.round(call, target, mode);
            case FLOAT64 -> Numbers.toFloat(call, operand);
            case BOOLEAN -> call.on(toExact(call, DataType.INT64, mode)).unary(target, Casts::toBoolean);
            default -> toExact(call, target, mode);
        };
    }

    private static Bound toExact(Call call, DataType target, RoundingMode mode) {
        if (!Types.isFloat(call.operand(0).type())) {
            return Numbers.convert(call, call.operand(0), target, mode);
        }
        Range range = Range.of(target);
        int scale = target.scale();
        return call.unary(target, (word, registers) -> {
            double value = Floats.value(word);
            if (!Double.isFinite(value)) {
                throw new ArithmeticException(value + " has no exact value. Filter such rows out first.");
            }
            return range.accept(FloatConversions.toDecimal(value, scale, mode, registers.calculator), registers);
        });
    }

    private static long toBoolean(long value, Registers registers) {
        if (value != 0 && value != 1) {
            throw new ArithmeticException(value + " is neither 0 nor 1. Use ne(0) to take every other number as true.");
        }
        return value;
    }

    private static String name(Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
