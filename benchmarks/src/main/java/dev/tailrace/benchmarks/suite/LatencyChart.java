package dev.tailrace.benchmarks.suite;

import java.util.List;
import java.util.Optional;

/** Latency against percentile: panels side by side on one logarithmic scale, with a curve for each engine. */
final class LatencyChart {
    private record Panel(String title, String workload, List<String> engines) {}

    private static final List<Panel> PANELS = List.of(
            new Panel("signal, one thread", "signal", Part.ONE_THREAD),
            new Panel("signal, source on its own thread", "signal", Part.THREADED),
            new Panel("tail-bars, with checkpoints", "tail-bars", Part.CHECKPOINTED));
    private static final List<String> FIGURES =
            List.of("p50_ns", "p90_ns", "p99_ns", "p99_9_ns", "p99_99_ns", "max_ns");
    private static final List<String> PERCENTILES = List.of("50", "90", "99", "99.9", "99.99", "max");
    private static final List<String> DECADES =
            List.of("10 ns", "100 ns", "1 µs", "10 µs", "100 µs", "1 ms", "10 ms", "100 ms", "1 s");
    private static final int LEFT = 70;
    private static final int TOP = 92;
    private static final int BOTTOM = 372;
    private static final int GAP = 36;

    private final Svg svg = new Svg();
    private final ResultFile file;
    private final String jvm;

    LatencyChart(ResultFile file, String jvm) {
        this.file = file;
        this.jvm = jvm;
    }

    /** Empty if no latency has been measured on this JVM. */
    Optional<String> draw() {
        List<Panel> panels =
                PANELS.stream().filter(panel -> !results(panel).isEmpty()).toList();
        if (panels.isEmpty()) {
            return Optional.empty();
        }
        String title = "Latency from the intended send time, by percentile; lower is better";
        svg.text(16, 24, "title", title);
        svg.text(
                16,
                43,
                "note",
                "Medians of the runs. %s; %s."
                        .formatted(results(panels.get(0)).get(0).text("machine"), jvm));
        for (int i = 0; i < DECADES.size(); i++) {
            svg.text(LEFT - 8, yOfDecade(i) + 4, "note end", DECADES.get(i));
        }
        double step = (double) (Svg.WIDTH - LEFT + GAP - 24) / panels.size();
        for (int i = 0; i < panels.size(); i++) {
            draw(panels.get(i), LEFT + i * step, step - GAP);
        }
        return Optional.of(svg.finish(title, BOTTOM + 80));
    }

    private List<Result> results(Panel panel) {
        return panel.engines.stream()
                .flatMap(engine -> file.repeats(jvm, panel.workload, engine).stream())
                .toList();
    }

    private void draw(Panel panel, double left, double width) {
        double step = width / (FIGURES.size() - 1);
        svg.text(left, TOP - 14, "title", panel.title);
        for (int i = 0; i < DECADES.size(); i++) {
            svg.line("rule", left, yOfDecade(i), left + width, yOfDecade(i));
        }
        for (int i = 0; i < PERCENTILES.size(); i++) {
            svg.text(left + i * step, BOTTOM + 18, "note middle", PERCENTILES.get(i));
        }
        for (int e = 0; e < panel.engines.size(); e++) {
            String engine = panel.engines.get(e);
            List<Result> repeats = file.repeats(jvm, panel.workload, engine);
            if (!repeats.isEmpty()) {
                curve(repeats, "curve " + Svg.styleOf(engine), left, step);
                key(engine, left + e % 2 * 110, BOTTOM + 42 + e / 2 * 20);
            }
        }
    }

    private void curve(List<Result> repeats, String style, double left, double step) {
        double[] points = new double[FIGURES.size() * 2];
        for (int i = 0; i < FIGURES.size(); i++) {
            double decade = Math.log10(Spread.of(repeats, FIGURES.get(i)).median()) - 1;
            points[2 * i] = left + i * step;
            points[2 * i + 1] = yOfDecade(Math.max(0, decade));
        }
        svg.line(style, points);
    }

    private void key(String engine, double x, int y) {
        svg.line("curve " + Svg.styleOf(engine), x, y - 4, x + 24, y - 4);
        svg.text(x + 30, y, "", Svg.nameOf(engine));
    }

    private static double yOfDecade(double decade) {
        return BOTTOM - decade * (BOTTOM - TOP) / (DECADES.size() - 1);
    }
}
