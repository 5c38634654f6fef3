package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.Utf8;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Types;

/** The string functions that only SQL has, with Flink's results. Positions count code points from 1. The planner has checked the types. */
public final class SqlStrings {
    private static final int LONGEST_PADDING = 1_000_000;

    private SqlStrings() {}

    /** Of a text, a position and a length. A negative position counts from the end, and a negative length gives NULL. */
    public static Bound substring(Call call) {
        TernaryFunction function = (text, position, length, registers) -> {
            WordBuffer home = registers.texts;
            registers.isNull = length < 0;
            long skipped = position < 0 ? count(text, home, Texts.length(text)) + position : Math.max(0, position - 1);
            int from = skip(text, home, 0, skipped);
            return Strings.slice(text, home, from, skipped < 0 ? from : skip(text, home, from, length));
        };
        boolean neverNull = call.operand(2).evaluator() instanceof Constant length && length.low() >= 0;
        return function.bind(call, Types.nullableIf(!neverNull, DataType.STRING));
    }

    public static Bound left(Call call) {
        return call.binary(
                DataType.STRING,
                (text, length, registers) ->
                        Strings.slice(text, registers.texts, 0, skip(text, registers.texts, 0, length)));
    }

    public static Bound right(Call call) {
        return call.binary(DataType.STRING, (text, length, registers) -> {
            int end = Texts.length(text);
            long skipped = count(text, registers.texts, end) - Math.max(0, length);
            return Strings.slice(text, registers.texts, skip(text, registers.texts, 0, skipped), end);
        });
    }

    /** Of a text, and the code points to drop from its ends. */
    public static Bound trim(Call call, boolean leading, boolean trailing) {
        return call.binary(DataType.STRING, (text, dropped, registers) -> {
            WordBuffer home = registers.texts;
            int end = Texts.length(text);
            int from = 0;
            while (leading && from < end && has(dropped, home, Utf8.codePointAt(text, home, from))) {
                from = Strings.next(text, home, from);
            }
            int to = trailing ? from : end;
            for (int at = to; at < end; at = Strings.next(text, home, at)) {
                if (!has(dropped, home, Utf8.codePointAt(text, home, at))) {
                    to = Strings.next(text, home, at);
                }
            }
            return Strings.slice(text, home, from, to);
        });
    }

    /** Of a part, a text and the position to search from. It is 0 if the part is not there, and 1 if that is empty. */
    public static Bound position(Call call) {
        TernaryFunction function = (part, text, start, registers) -> {
            WordBuffer home = registers.texts;
            int at = Texts.length(part) == 0 ? 0 : find(text, part, home, skip(text, home, 0, Math.max(1, start) - 1));
            return at < 0 ? 0 : count(text, home, at) + 1;
        };
        return function.bind(call, DataType.INT32);
    }

    /** As {@link String#replace(CharSequence, CharSequence)}, but an empty part is found only between whole code points. */
    public static Bound replace(Call call) {
        TernaryFunction function = (text, part, replacement, registers) -> {
            WordBuffer home = registers.texts;
            int start = Words.length(home);
            int end = Texts.length(text);
            int written = 0;
            int copied = 0;
            int at = find(text, part, home, 0);
            while (at >= 0) {
                written = Strings.put(text, home, copied, at, start, written);
                written = Strings.put(replacement, home, 0, Texts.length(replacement), start, written);
                copied = at + Texts.length(part);
                at = at == end ? -1 : find(text, part, home, copied > at ? copied : Strings.next(text, home, at));
            }
            return Texts.seal(home, start, Strings.put(text, home, copied, end, start, written));
        };
        return function.bind(call, DataType.STRING);
    }

    /** Of a text, the length to cut or fill it to, and the filling. A negative length or an empty filling gives NULL. */
    public static Bound pad(Call call, boolean before) {
        TernaryFunction function = (text, length, filling, registers) -> {
            if (length < 0 || Texts.length(filling) == 0) {
                registers.isNull = true;
                return 0;
            }
            if (length > LONGEST_PADDING) {
                throw new IllegalArgumentException("the length is " + length + ", and the limit is 1,000,000.");
            }
            WordBuffer home = registers.texts;
            int end = skip(text, home, 0, length);
            int start = Words.length(home);
            int written = before ? 0 : Strings.put(text, home, 0, end, start, 0);
            int at = 0;
            for (long missing = length - count(text, home, end); missing > 0; missing--) {
                int next = Strings.next(filling, home, at);
                written = Strings.put(filling, home, at, next, start, written);
                at = next % Texts.length(filling);
            }
            return Texts.seal(home, start, before ? Strings.put(text, home, 0, end, start, written) : written);
        };
        return function.bind(call, DataType.STRING.nullable());
    }

    /** Of a text, a separator and the number of a piece, from 0. It is NULL if there is no such piece. */
    public static Bound splitIndex(Call call) {
        TernaryFunction function = (text, separator, index, registers) -> {
            WordBuffer home = registers.texts;
            int from = 0;
            int to = Texts.length(separator) == 0 ? -1 : find(text, separator, home, 0);
            long piece = 0;
            for (; piece < index && to >= 0; piece++) {
                from = to + Texts.length(separator);
                to = find(text, separator, home, from);
            }
            registers.isNull = piece != index || Texts.length(text) == 0;
            return Strings.slice(text, home, from, to < 0 ? Texts.length(text) : to);
        };
        return function.bind(call, DataType.STRING.nullable());
    }

    private static int find(long text, long part, WordBuffer home, int from) {
        for (int at = from, last = Texts.length(text) - Texts.length(part); at <= last; at++) {
            if (Strings.occursAt(text, part, home, at)) {
                return at;
            }
        }
        return -1;
    }

    private static boolean has(long text, WordBuffer home, int codePoint) {
        for (int at = 0, end = Texts.length(text); at < end; at = Strings.next(text, home, at)) {
            if (Utf8.codePointAt(text, home, at) == codePoint) {
                return true;
            }
        }
        return false;
    }

    /** The code points before byte {@code end}. */
    private static long count(long text, WordBuffer home, int end) {
        long codePoints = 0;
        for (int at = 0; at < end; at = Strings.next(text, home, at)) {
            codePoints++;
        }
        return codePoints;
    }

    private static int skip(long text, WordBuffer home, int from, long codePoints) {
        return Strings.skip(text, home, from, (int) Math.max(0, Math.min(codePoints, Integer.MAX_VALUE)));
    }
}
