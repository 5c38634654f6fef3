package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.internal.words.Utf8;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Evaluator;
import dev.tailrace.operators.internal.expr.Notation;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.expr.Term;
import dev.tailrace.operators.internal.expr.Types;
import dev.tailrace.operators.internal.math.Floats;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.List;

/** The expressions that have no operands and read no column. */
public final class Literals {
    private Literals() {}

    public static Term of(long value) {
        return word(Long.toString(value), DataType.INT64, value);
    }

    public static Term of(double value) {
        return word(value + "d", DataType.FLOAT64, Floats.word(value));
    }

    public static Term of(boolean value) {
        return word(Boolean.toString(value), DataType.BOOLEAN, value ? 1 : 0);
    }

    public static Term of(String value) {
        WordBuffer home = Words.newBuffer();
        return leaf(quote(value), DataType.STRING, new TextConstant(encode(value, home), home));
    }

    public static Term of(BigDecimal value) {
        int scale = Math.max(value.scale(), 0);
        // Counted before any scaling, which for 1E+999999999 would take minutes.
        long wholeDigits = value.signum() == 0 ? 0 : Math.max((long) value.precision() - value.scale(), 0);
        if (wholeDigits + scale > Decimals.WIDE_DIGITS) {
            throw new IllegalArgumentException(
                    "The literal %s needs %d digits, and a decimal has at most 38. Round it, or use a float64."
                            .formatted(value, wholeDigits + scale));
        }
        DataType type = DataType.decimal(Math.max((int) wholeDigits + scale, 1), scale);
        BigDecimal plain = value.setScale(scale, RoundingMode.UNNECESSARY);
        BigInteger unscaled = plain.unscaledValue();
        return leaf(
                plain.toPlainString(),
                type,
                new Constant(unscaled.shiftRight(64).longValue(), unscaled.longValue(), Types.isWide(type)));
    }

    public static Term of(Instant value) {
        try {
            DataType type = DataType.timestamp(Timestamps.precisionOf(value.getNano()));
            return word(value.toString(), type, Timestamps.of(value.getEpochSecond(), value.getNano()));
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException(
                    "The literal %s is not a timestamp. Give one from 1677 to 2262.".formatted(value), e);
        }
    }

    public static Term nullOf(DataType type) {
        return leaf("null", type.nullable(), Literals::evaluateNull);
    }

    public static Term processingTime() {
        return new Term(
                Notation.function("processing_time"),
                call -> new Bound(
                        (row, registers) -> registers.processingTime(), DataType.TIMESTAMP, call.text(), true),
                List.of());
    }

    /** As SQL writes a string. */
    public static String quote(String value) {
        return "'" + value.replace("'", "''") + "'";
    }

    static long evaluateNull(Row row, Registers registers) {
        registers.isNull = true;
        return 0;
    }

    static long encode(String value, WordBuffer home) {
        try {
            return Utf8.encode(value, home);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("Cannot make a string literal: " + e.getMessage(), e);
        }
    }

    private static Term word(String text, DataType type, long word) {
        return leaf(text, type, new Constant(word >> 63, word, false));
    }

    private static Term leaf(String text, DataType type, Evaluator evaluator) {
        return new Term(Notation.word(text), call -> call.result(type, evaluator), List.of());
    }
}
