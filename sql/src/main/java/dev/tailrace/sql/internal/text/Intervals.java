package dev.tailrace.sql.internal.text;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;

/** Reads interval literals of one unit, down to the nanosecond. Calcite's stop at the millisecond. */
public final class Intervals {
    private static final long SECOND = 1_000_000_000;
    private static final Map<String, Long> UNITS = Map.of(
            "NANOSECOND",
            1L,
            "MICROSECOND",
            1_000L,
            "MILLISECOND",
            1_000_000L,
            "SECOND",
            SECOND,
            "MINUTE",
            60 * SECOND,
            "HOUR",
            3_600 * SECOND,
            "DAY",
            86_400 * SECOND,
            "WEEK",
            7 * 86_400 * SECOND);

    private Intervals() {}

    /** Whether one comes next. Those with two units, such as {@code DAY TO SECOND}, and months, are left to Calcite. */
    public static boolean isNext(Tokens tokens) {
        int value = tokens.peek(1).is("-") ? 2 : 1;
        int afterUnit = value + (tokens.peek(value + 2).is("(") ? 5 : 2);
        return tokens.peek().is("INTERVAL")
                && (tokens.peek(value).kind() == Token.Kind.STRING
                        || tokens.peek(value).kind() == Token.Kind.NUMBER)
                && unit(tokens.peek(value + 1)) != 0
                && !tokens.peek(afterUnit).is("TO");
    }

    public static Duration read(Tokens tokens) {
        if (!isNext(tokens)) {
            throw tokens.expected("an interval of one unit from NANOSECOND to WEEK, such as INTERVAL '5' SECOND");
        }
        tokens.next();
        int sign = tokens.take("-") ? -1 : 1;
        Token value = tokens.next();
        long unit = unit(tokens.next());
        if (tokens.take("(")) {
            tokens.until(")");
            tokens.expect(")");
        }
        try {
            if (value.text().strip().matches("[-+]?[0-9]{1,19}(\\.[0-9]{1,12})?")) {
                return Duration.ofNanos(new BigDecimal(value.text().strip())
                        .multiply(BigDecimal.valueOf(sign * unit))
                        .longValueExact());
            }
        } catch (ArithmeticException e) {
            throw value.error("The interval must be a whole number of nanoseconds, and under 292 years.");
        }
        throw value.error("The length of an interval must be a number, such as '5' or '0.25'.");
    }

    private static long unit(Token word) {
        String name = word.kind() == Token.Kind.WORD ? word.text().toUpperCase(Locale.ROOT) : "";
        return UNITS.getOrDefault(name.endsWith("S") ? name.substring(0, name.length() - 1) : name, 0L);
    }
}
