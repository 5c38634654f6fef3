package dev.tailrace.benchmarks.suite;

import java.util.List;
import java.util.Optional;

/** Rows a second as bars: a line of two panels for each workload, on a scale that the two share. */
final class ThroughputChart {
    private static final String RATE = "rows_per_s";
    private static final int TOP = 70;
    private static final int PANEL_HEIGHT = 130;
    private static final int BAR_STEP = 22;
    private static final int LONGEST_BAR = 280;

    private final Svg svg = new Svg();
    private final ResultFile file;
    private final String jvm;

    ThroughputChart(ResultFile file, String jvm) {
        this.file = file;
        this.jvm = jvm;
    }

    /** Empty if no throughput has been measured on this JVM. */
    Optional<String> draw() {
        List<Part> parts = Part.named(List.of(Part.THROUGHPUT)).stream()
                .filter(part -> !results(part).isEmpty())
                .toList();
        if (parts.isEmpty()) {
            return Optional.empty();
        }
        String title = "Million rows a second; longer is better";
        svg.text(16, 24, "title", title);
        svg.text(
                16,
                43,
                "note",
                "Medians, with the range of the runs. %s; %s."
                        .formatted(results(parts.get(0)).get(0).text("machine"), jvm));
        int y = TOP;
        for (Part part : parts) {
            double scale = LONGEST_BAR / Spread.of(results(part), RATE).most();
            panel(16, y, part.workload(), "one thread", Part.ONE_THREAD, scale);
            panel(Svg.WIDTH / 2 + 8, y, part.workload(), "source on its own thread", Part.THREADED, scale);
            y += PANEL_HEIGHT;
        }
        return Optional.of(svg.finish(title, y - 10));
    }

    private List<Result> results(Part part) {
        return part.engines().stream()
                .flatMap(engine -> file.repeats(jvm, part.workload(), engine).stream())
                .toList();
    }

    private void panel(int x, int top, String workload, String mode, List<String> engines, double scale) {
        svg.text(x, top + 6, "title", workload + ", " + mode);
        int left = x + 66;
        int y = top + 18;
        for (String engine : engines) {
            List<Result> repeats = file.repeats(jvm, workload, engine);
            if (!repeats.isEmpty()) {
                Spread rate = Spread.of(repeats, RATE);
                svg.text(left - 8, y + 13, "end", Svg.nameOf(engine));
                svg.bar(left, y, rate.median() * scale, 16, Svg.styleOf(engine));
                svg.line("whisker", left + rate.least() * scale, y + 8, left + rate.most() * scale, y + 8);
                svg.text(left + rate.most() * scale + 6, y + 13, "", Tables.round(rate.median() / 1e6));
                y += BAR_STEP;
            }
        }
    }
}
