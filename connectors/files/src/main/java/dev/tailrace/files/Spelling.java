package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import java.io.InputStream;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The options that say how numbers and times are written. A file may show those that are not given. A message never
 * does, so it reads the same whatever came before it, and wherever a job resumes.
 */
record Spelling(
        ZoneId zone,
        @Nullable TimeUnit timeUnit,
        @Nullable DateOrder dateOrder,
        char decimalMark,
        @Nullable RoundingMode rounding) {
    static final Spelling DEFAULT = new Spelling(ZoneOffset.UTC, null, null, Conventions.UNKNOWN_MARK, null);

    Spelling withZone(ZoneId given) {
        return new Spelling(requireNonNull(given), timeUnit, dateOrder, decimalMark, rounding);
    }

    Spelling withTimeUnit(TimeUnit unit) {
        return new Spelling(zone, requireNonNull(unit), dateOrder, decimalMark, rounding);
    }

    Spelling withDateOrder(DateOrder order) {
        return new Spelling(zone, timeUnit, requireNonNull(order), decimalMark, rounding);
    }

    Spelling withDecimalMark(char mark) {
        if (mark != '.' && mark != ',') {
            throw new IllegalArgumentException("The decimal mark is '%s'. Give '.' or ','.".formatted(mark));
        }
        return new Spelling(zone, timeUnit, dateOrder, mark, rounding);
    }

    Spelling withRounding(RoundingMode mode) {
        return new Spelling(
                zone, timeUnit, dateOrder, decimalMark, mode == RoundingMode.UNNECESSARY ? null : requireNonNull(mode));
    }

    /** The same, in the form that the parsers of files take. */
    ReadOptions asOptions() {
        return new ReadOptions(
                new Input.OfStream(InputStream.nullInputStream(), "message"),
                Map.of(),
                Map.of(),
                Set.of(),
                List.of(','),
                0,
                null,
                decimalMark == ',' ? ',' : '.',
                dateOrder,
                timeUnit,
                zone,
                rounding,
                notice -> {},
                new Messages("message", Map.of(), Map.of()));
    }
}
