package dev.tailrace.cli;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads and writes durations such as {@code 250ms}, {@code 1.5s} and {@code 1h30m}. */
final class DurationText implements ITypeConverter<Duration> {
    private record Unit(String symbol, long nanos) {}

    private static final List<Unit> UNITS = List.of(
            new Unit("d", 86_400_000_000_000L),
            new Unit("h", 3_600_000_000_000L),
            new Unit("m", 60_000_000_000L),
            new Unit("s", 1_000_000_000),
            new Unit("ms", 1_000_000),
            new Unit("us", 1_000),
            new Unit("ns", 1));
    private static final Pattern PART = Pattern.compile("\\G(\\d+(?:\\.\\d+)?) ?(ns|us|ms|s|m|h|d)(?:(?<=m)in)? ?");

    @Override
    public Duration convert(String text) {
        BigDecimal nanos = BigDecimal.ZERO;
        int end = 0;
        for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
            String symbol = part.group(2);
            Unit unit = UNITS.stream()
                    .filter(each -> each.symbol().equals(symbol))
                    .findAny()
                    .orElseThrow();
            nanos = nanos.add(new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(unit.nanos())));
        }
        if (!text.equals("0") && (end == 0 || end < text.length())) {
            throw new TypeConversionException(
                    "'%s' is not a duration. Give a number and one of ns, us, ms, s, m, h or d, like 5m."
                            .formatted(text));
        }
        try {
            return Duration.ofNanos(nanos.longValueExact());
        } catch (ArithmeticException e) {
            throw new TypeConversionException(
                    "'%s' is out of range. Give whole nanoseconds, up to 292 years.".formatted(text));
        }
    }

    static String format(Duration duration) {
        long nanos = duration.toNanos();
        Unit unit = UNITS.stream()
                .filter(each -> nanos % each.nanos() == 0)
                .findFirst()
                .orElseThrow();
        return nanos == 0 ? "0s" : nanos / unit.nanos() + unit.symbol();
    }

    /** The next round duration above this one, at most a tenth longer. */
    static Duration roundAbove(long nanos) {
        long step = UNITS.stream()
                .mapToLong(Unit::nanos)
                .filter(unit -> unit <= nanos / 10)
                .findFirst()
                .orElse(1);
        return Duration.ofNanos(Math.min(nanos / step + 1, Long.MAX_VALUE / step) * step);
    }
}
