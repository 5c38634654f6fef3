package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.internal.words.Utf8;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Failures;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.expr.Types;
import dev.tailrace.operators.internal.expr.UnaryFunction;
import dev.tailrace.operators.internal.math.DecimalTexts;
import dev.tailrace.operators.internal.math.Floats;
import java.math.RoundingMode;
import java.util.Set;

/** The casts to and from strings. Only those of float64 allocate, as they go through the JDK. */
final class StringCasts {
    private static final long TRUE = Utf8.encode("true", Words.newBuffer());
    private static final long FALSE = Utf8.encode("false", Words.newBuffer());
    /** The bit that makes an ASCII letter lower case, in each byte. */
    private static final long LOWER_CASE = 0x2020202020202020L;

    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    private StringCasts() {}

    /** From a boolean, a timestamp or a number. */
    static Bound format(Call call) {
        DataType type = call.operand(0).type();
        int precision = type.precision();
        int scale = type.scale();
        boolean wide = Types.isWide(type);
        UnaryFunction function = switch (type.kind()) {
            case BOOLEAN -> (value, registers) -> value != 0 ? TRUE : FALSE;
            case TIMESTAMP -> (value, registers) -> TimestampTexts.format(value, precision, registers.texts);
            case FLOAT64 -> (value, registers) -> Utf8.encode(Double.toString(Floats.value(value)), registers.texts);
            default ->
                (value, registers) -> DecimalTexts.format(
                        wide ? registers.high : value >> 63, value, scale, registers.texts, registers.calculator);
        };
        return call.unary(DataType.STRING, function);
    }

    /** To a boolean, a timestamp or a number. */
    static Bound parse(Call call, DataType target, RoundingMode mode) {
        return switch (target.kind()) {
            case BOOLEAN -> call.unary(target, StringCasts::parseBoolean);
            case FLOAT64 -> call.unary(target, StringCasts::parseFloat);
            case TIMESTAMP -> {
                Bound nanos = call.unary(
                        DataType.TIMESTAMP, (text, registers) -> TimestampTexts.parse(text, registers.texts));
                yield Timestamps.round(call.on(nanos), target, mode);
            }
            default -> call.unary(target, parseExact(Range.of(target), target.scale(), mode));
        };
    }

    private static UnaryFunction parseExact(Range range, int scale, RoundingMode mode) {
        return (text, registers) -> {
            if (!DecimalTexts.isNumber(text, registers.texts)) {
                throw notANumber(text, registers);
            }
            return range.accept(
                    DecimalTexts.parse(text, registers.texts, scale, mode, registers.calculator), registers);
        };
    }

    private static long parseFloat(long text, Registers registers) {
        String string = Utf8.toString(text, registers.texts);
        // The JDK alone would also take Java's own forms, such as 1f and 0x1p3.
        if (!DecimalTexts.isNumber(text, registers.texts) && !NOT_FINITE.contains(string)) {
            throw notANumber(text, registers);
        }
        return Floats.word(Double.parseDouble(string));
    }

    private static long parseBoolean(long text, Registers registers) {
        if ((text | LOWER_CASE >>> 32) == TRUE) {
            return 1;
        }
        if ((text | LOWER_CASE >>> 24) == FALSE) {
            return 0;
        }
        throw Failures.unreadable(text, registers.texts, "a boolean", "true or false");
    }

    private static IllegalArgumentException notANumber(long text, Registers registers) {
        return Failures.unreadable(text, registers.texts, "a number", "-1234.5 or 1e-8");
    }
}
