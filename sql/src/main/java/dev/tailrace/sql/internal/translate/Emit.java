package dev.tailrace.sql.internal.translate;

import dev.tailrace.operators.Firing;
import dev.tailrace.operators.Trigger;
import dev.tailrace.operators.Windows;
import dev.tailrace.sql.internal.text.Intervals;
import dev.tailrace.sql.internal.text.Tokens;
import java.time.Duration;

/**
 * The {@code EMIT} clause, which applies to every window that its query aggregates.
 *
 * <pre>
 * EMIT [EARLY pace] [,] [LATE [pace] UNTIL interval]       pace: EVERY ROW | EVERY n ROWS | EVERY interval | AFTER interval
 * </pre>
 *
 * @param forEver whether windows never expire, whatever the clause says
 * @param written whether the query has the clause
 */
public record Emit(Trigger trigger, Duration lateness, boolean forEver, boolean written) {
    /** Reads the clause, if the tokens have more. */
    public static Emit read(Tokens tokens, boolean forEver) {
        Trigger trigger = Trigger.atWatermark();
        Duration lateness = Duration.ZERO;
        boolean written = tokens.take("EMIT");
        if (written) {
            boolean early = tokens.take("EARLY");
            trigger = early ? trigger.early(pace(tokens)) : trigger;
            if (!early || !tokens.atEnd()) {
                tokens.take(",");
                if (!tokens.take("LATE")) {
                    throw tokens.expected(early ? "LATE" : "EARLY or LATE");
                }
                trigger = tokens.peek().is("UNTIL") ? trigger : trigger.late(pace(tokens));
                tokens.expect("UNTIL");
                lateness = Intervals.read(tokens);
            }
        } else if (forEver) {
            // A complete table shows a window from its first row on.
            trigger = Trigger.repeatedly(Firing.everyRow());
        }
        tokens.expectEnd();
        return new Emit(trigger, lateness, forEver, written);
    }

    Windows apply(Windows windows, boolean byClock) {
        return (forEver && !byClock ? windows.neverExpire() : windows.allowLateness(lateness)).trigger(trigger);
    }

    private static Firing pace(Tokens tokens) {
        if (tokens.take("AFTER")) {
            return Firing.after(Intervals.read(tokens));
        }
        if (!tokens.take("EVERY")) {
            throw tokens.expected("EVERY or AFTER");
        }
        if (tokens.peek().is("INTERVAL")) {
            return Firing.every(Intervals.read(tokens));
        }
        if (tokens.take("ROW")) {
            return Firing.everyRow();
        }
        Firing firing = Firing.everyRows(tokens.integer());
        tokens.expect("ROWS");
        return firing;
    }
}
