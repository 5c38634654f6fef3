package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.Utf8;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import java.util.stream.IntStream;

/**
 * A pattern of SQL's LIKE.
 *
 * <p>A mismatch goes back only to the latest {@code %}, since whatever an earlier one could still take, that one can
 * take too. So the worst case is the length of the text times that of the pattern.
 */
public final class LikePattern {
    private static final int ANY_ONE = -1;
    private static final int ANY_RUN = -2;
    private static final int END = -3;

    /** Code points and wildcards, then {@link #END}. */
    private final int[] parts;

    public LikePattern(String pattern) {
        int[] codePoints = pattern.codePoints().toArray();
        IntStream.Builder compiled = IntStream.builder();
        for (int i = 0; i < codePoints.length; i++) {
            switch (codePoints[i]) {
                case '%' -> compiled.add(ANY_RUN);
                case '_' -> compiled.add(ANY_ONE);
                case '\\' -> compiled.add(escaped(pattern, codePoints, ++i));
                default -> compiled.add(codePoints[i]);
            }
        }
        parts = compiled.add(END).build().toArray();
    }

    public Bound bind(Call call) {
        Strings.require(call);
        return call.unary(DataType.BOOLEAN, (text, registers) -> matches(text, registers.texts) ? 1 : 0);
    }

    private boolean matches(long text, WordBuffer home) {
        int at = 0;
        int part = 0;
        int partAfterRun = -1;
        int runEnd = 0;
        while (at < Texts.length(text)) {
            if (parts[part] == ANY_RUN) {
                partAfterRun = ++part;
                runEnd = at;
            } else if (parts[part] == ANY_ONE || parts[part] == Utf8.codePointAt(text, home, at)) {
                part++;
                at = Strings.next(text, home, at);
            } else if (partAfterRun >= 0) {
                part = partAfterRun;
                runEnd = Strings.next(text, home, runEnd);
                at = runEnd;
            } else {
                return false;
            }
        }
        while (parts[part] == ANY_RUN) {
            part++;
        }
        return parts[part] == END;
    }

    private static int escaped(String pattern, int[] codePoints, int at) {
        if (at == codePoints.length || "%_\\".indexOf(codePoints[at]) < 0) {
            throw new IllegalArgumentException(
                    "In the pattern '%s', a backslash is not followed by %%, _ or another backslash. Double it to match one."
                            .formatted(pattern));
        }
        return codePoints[at];
    }
}
