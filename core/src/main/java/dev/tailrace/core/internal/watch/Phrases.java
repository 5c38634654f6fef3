package dev.tailrace.core.internal.watch;

import dev.tailrace.core.internal.input.Lane;
import dev.tailrace.core.internal.plan.Plan;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Times, counts and names as a diagnosis words them. */
final class Phrases {
    private record Unit(String name, double nanos, double upTo) {}

    private static final List<Unit> UNITS = List.of(
            new Unit("ns", 1, 1000),
            new Unit("µs", 1e3, 1000),
            new Unit("ms", 1e6, 1000),
            new Unit("s", 1e9, 120),
            new Unit("min", 60e9, 120),
            new Unit("h", 3600e9, 48),
            new Unit("days", 86_400e9, 730),
            new Unit("years", 365.25 * 86_400e9, Double.MAX_VALUE));

    private Phrases() {}

    static String time(long epochNanos) {
        return Instant.ofEpochSecond(0, epochNanos).toString();
    }

    /** The distance between two times, which may not fit a long. */
    static String between(long earlier, long later) {
        return span(Duration.ofNanos(later).minusNanos(earlier));
    }

    static String span(long nanos) {
        return between(0, nanos);
    }

    static String span(Duration span) {
        double nanos = span.toSeconds() * 1e9 + span.toNanosPart();
        Unit unit = UNITS.stream()
                .filter(each -> nanos / each.nanos() < each.upTo())
                .findFirst()
                .orElseThrow();
        return String.format(Locale.ROOT, "%.1f", nanos / unit.nanos()).replace(".0", "") + " " + unit.name();
    }

    static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    static String list(List<String> names) {
        return names.stream().map(name -> "'" + name + "'").collect(Collectors.joining(", "));
    }

    static String lane(Plan plan, Lane lane) {
        String input = lane.input.name;
        boolean isSplit = plan.options().sources().containsKey(input);
        return lane.name.equals(input)
                ? "the %s of input '%s'".formatted(isSplit ? "source" : "publisher", input)
                : "%s '%s' of input '%s'".formatted(isSplit ? "split" : "publisher", lane.name, input);
    }
}
