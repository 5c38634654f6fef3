package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.Utf8;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import java.util.function.IntUnaryOperator;

/** The functions of strings. They work on UTF-8, and write their results after the texts that the registers hold. */
public final class Strings {
    private Strings() {}

    public static Bound length(Call call) {
        require(call);
        return call.unary(DataType.INT64, (text, registers) -> {
            long codePoints = 0;
            for (int at = 0, end = Texts.length(text); at < end; at = next(text, registers.texts, at)) {
                codePoints++;
            }
            return codePoints;
        });
    }

    public static Bound mapCodePoints(Call call, IntUnaryOperator mapping) {
        require(call);
        return call.unary(DataType.STRING, (text, registers) -> {
            WordBuffer home = registers.texts;
            int start = Words.length(home);
            int written = 0;
            for (int at = 0, end = Texts.length(text); at < end; at = next(text, home, at)) {
                written = Utf8.putCodePoint(home, start, written, mapping.applyAsInt(Utf8.codePointAt(text, home, at)));
            }
            return Texts.seal(home, start, written);
        });
    }

    public static Bound trim(Call call) {
        require(call);
        return call.unary(DataType.STRING, (text, registers) -> {
            int from = 0;
            int to = Texts.length(text);
            while (from < to && Texts.byteAt(text, registers.texts, from) == ' ') {
                from++;
            }
            while (from < to && Texts.byteAt(text, registers.texts, to - 1) == ' ') {
                to--;
            }
            return slice(text, registers.texts, from, to);
        });
    }

    /** Skips some code points, and keeps up to {@code kept} of those that follow. */
    public static Bound substring(Call call, int skipped, int kept) {
        require(call);
        return call.unary(DataType.STRING, (text, registers) -> {
            int from = skip(text, registers.texts, 0, skipped);
            return slice(text, registers.texts, from, skip(text, registers.texts, from, kept));
        });
    }

    public static Bound concat(Call call) {
        require(call);
        return call.binary(DataType.STRING, (left, right, registers) -> {
            WordBuffer home = registers.texts;
            int start = Words.length(home);
            int written = put(left, home, 0, Texts.length(left), start, 0);
            return Texts.seal(home, start, put(right, home, 0, Texts.length(right), start, written));
        });
    }

    public static Bound startsWith(Call call) {
        require(call);
        return call.binary(
                DataType.BOOLEAN, (text, part, registers) -> occursAt(text, part, registers.texts, 0) ? 1 : 0);
    }

    public static Bound endsWith(Call call) {
        require(call);
        return call.binary(
                DataType.BOOLEAN,
                (text, part, registers) ->
                        occursAt(text, part, registers.texts, Texts.length(text) - Texts.length(part)) ? 1 : 0);
    }

    public static Bound contains(Call call) {
        require(call);
        return call.binary(DataType.BOOLEAN, (text, part, registers) -> {
            for (int at = Texts.length(text) - Texts.length(part); at >= 0; at--) {
                if (occursAt(text, part, registers.texts, at)) {
                    return 1;
                }
            }
            return 0;
        });
    }

    static void require(Call call) {
        call.require(type -> type.kind() == DataType.Kind.STRING, "strings", "Use cast(DataType.STRING).");
    }

    /** Where the code point after the one at {@code at} starts. */
    static int next(long text, WordBuffer home, int at) {
        return at + Utf8.sequenceLength(Texts.byteAt(text, home, at));
    }

    /** Comparing bytes is enough, as no code point's bytes occur inside another's. */
    static boolean occursAt(long text, long part, WordBuffer home, int at) {
        int length = Texts.length(part);
        if (at < 0 || at + length > Texts.length(text)) {
            return false;
        }
        for (int i = 0; i < length; i++) {
            if (Texts.byteAt(text, home, at + i) != Texts.byteAt(part, home, i)) {
                return false;
            }
        }
        return true;
    }

    static int skip(long text, WordBuffer home, int from, int codePoints) {
        int at = from;
        for (int i = 0, end = Texts.length(text); i < codePoints && at < end; i++) {
            at = next(text, home, at);
        }
        return at;
    }

    static long slice(long text, WordBuffer home, int from, int to) {
        if (to - from == Texts.length(text)) {
            return text;
        }
        int start = Words.length(home);
        return Texts.seal(home, start, put(text, home, from, to, start, 0));
    }

    /** Adds bytes to the text being written from word {@code start}, and returns how many that now has. */
    static int put(long text, WordBuffer home, int from, int to, int start, int written) {
        for (int at = from; at < to; at++) {
            Texts.putByte(home, start, written + at - from, Texts.byteAt(text, home, at));
        }
        return written + to - from;
    }
}
