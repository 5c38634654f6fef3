package dev.tailrace.benchmarks.suite;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Collectors;

/** Saved results as Markdown: the median of each figure, with its least and its most. */
final class Tables {
    private record Unit(String suffix, String shown, double divisor) {}

    private static final List<Unit> UNITS = List.of(
            new Unit("_ns", ", µs", 1e3),
            new Unit("_bytes", ", MB", 1e6),
            new Unit("_per_s", "/s, M", 1e6),
            new Unit("", "", 1));

    private Tables() {}

    static String of(ResultFile file, String jvm, List<Part> parts) {
        StringBuilder text = new StringBuilder();
        for (Part part : parts) {
            String rows = part.engines().stream()
                    .map(engine -> file.repeats(jvm, part.workload(), engine))
                    .filter(repeats -> !repeats.isEmpty())
                    .map(repeats -> row(part, repeats))
                    .collect(Collectors.joining());
            if (!rows.isEmpty()) {
                text.append("| `%s`, %s | Runs |".formatted(part.workload(), jvm));
                part.figures()
                        .forEach(figure ->
                                text.append(' ').append(heading(figure)).append(" |"));
                text.append("\n|---|")
                        .append("--:|".repeat(part.figures().size() + 1))
                        .append('\n')
                        .append(rows)
                        .append('\n');
            }
        }
        return text.toString();
    }

    /** To three significant digits. */
    static String round(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }

    private static String row(Part part, List<Result> repeats) {
        StringBuilder row =
                new StringBuilder("| %s | %d |".formatted(repeats.get(0).text("engine"), repeats.size()));
        for (String figure : part.figures()) {
            Spread spread = Spread.of(repeats, figure);
            double divisor = unitOf(figure).divisor;
            row.append(' ').append(round(spread.median() / divisor));
            if (spread.least() < spread.most()) {
                row.append(" (%s–%s)".formatted(round(spread.least() / divisor), round(spread.most() / divisor)));
            }
            row.append(" |");
        }
        return row + "\n";
    }

    private static String heading(String figure) {
        Unit unit = unitOf(figure);
        String name = figure.substring(0, figure.length() - unit.suffix.length());
        return name.replace("p99_", "p99.").replace('_', ' ') + unit.shown;
    }

    private static Unit unitOf(String figure) {
        return UNITS.stream()
                .filter(unit -> figure.endsWith(unit.suffix))
                .findFirst()
                .orElseThrow();
    }
}
