package dev.tailrace.operators.internal.expr;

import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.internal.words.Utf8;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.row.DataType;

/** The errors of a running expression or aggregate. A function gives the cause, and its caller adds the name. */
public final class Failures {
    private static final int MOST_SHOWN = 60;

    private Failures() {}

    public static ArithmeticException divisionByZero() {
        return new ArithmeticException(
                "the divisor is zero. Use divisor.nullIf(0), or in SQL NULLIF(divisor, 0), to get NULL for such rows.");
    }

    public static ArithmeticException overflow(DataType type) {
        String cure = switch (type.kind()) {
            case INT32, INT64 -> "Cast to a decimal first, which holds up to 38 digits.";
            case TIMESTAMP -> "Timestamps run from 1677 to 2262.";
            default ->
                type.precision() < Decimals.WIDE_DIGITS
                        ? "Use a larger precision."
                        : "Round to a smaller scale, which leaves more digits before the point.";
        };
        return new ArithmeticException("the result does not fit %s. %s".formatted(type.notNull(), cure));
    }

    public static IllegalArgumentException unreadable(long text, WordBuffer home, String wanted, String example) {
        String value = Utf8.toString(text, home);
        String shown = value.length() > MOST_SHOWN ? value.substring(0, MOST_SHOWN) + "..." : value;
        return new IllegalArgumentException(
                "'%s' is not %s. Write it like %s, or filter such rows out first.".formatted(shown, wanted, example));
    }

    /** An error of the same family as {@code cause} that says what was being computed. */
    public static RuntimeException named(String what, RuntimeException cause) {
        String message = "Cannot compute " + what + ": " + cause.getMessage();
        RuntimeException named = cause instanceof ArithmeticException
                ? new ArithmeticException(message)
                : new IllegalArgumentException(message);
        named.setStackTrace(cause.getStackTrace());
        return named;
    }
}
