package dev.tailrace.benchmarks.suite;

import java.util.Locale;

/** A drawing with a background of its own, light or dark as the reader prefers, so that it reads on any page. */
final class Svg {
    static final int WIDTH = 860;

    private static final String STYLE = """
            <style>
            svg { color: #1f2328; font: 13px sans-serif }
            text { fill: currentColor }
            .page { fill: #fff } .rule { stroke: #d8dee4 } .note { color: #59636e } .title { font-weight: bold }
            .middle { text-anchor: middle } .end { text-anchor: end }
            .bar { fill: currentColor } .whisker { stroke: currentColor }
            .curve { fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round }
            .floor { color: #6e7781 } .tailrace { color: #0969da } .durable { color: #8250df } .flink { color: #bc4c00 } .jet { color: #1a7f64 }
            .curve.tailrace { stroke-width: 3 } .curve.floor { stroke-dasharray: 2 3 } .curve.flink, .curve.durable { stroke-dasharray: 8 3 }
            @media (prefers-color-scheme: dark) {
              svg { color: #e6edf3 }
              .page { fill: #0d1117 } .rule { stroke: #30363d } .note, .floor { color: #9198a1 }
              .tailrace { color: #4493f8 } .durable { color: #c297ff } .flink { color: #f0883e } .jet { color: #3fb9a0 }
            }
            </style>
            """;

    private final StringBuilder body = new StringBuilder();

    /** The style of an engine, which is the same in every chart. */
    static String styleOf(String engine) {
        return engine.endsWith("durable") ? "durable" : engine.replaceFirst("-.*", "");
    }

    static String nameOf(String engine) {
        String style = styleOf(engine);
        return engine.endsWith("durable")
                ? "Tailrace, journal"
                : Character.toUpperCase(style.charAt(0)) + style.substring(1);
    }

    void text(double x, double y, String style, String text) {
        add("<text x='%.1f' y='%.1f' class='%s'>%s</text>", x, y, style, escape(text));
    }

    void bar(double x, double y, double width, double height, String style) {
        add("<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' class='bar %s'/>", x, y, width, height, style);
    }

    /** Through the points x, y, x, y and so on. */
    void line(String style, double... points) {
        StringBuilder path = new StringBuilder();
        for (int i = 0; i < points.length; i += 2) {
            path.append(String.format(Locale.ROOT, "%s%.1f %.1f", i == 0 ? "M" : "L", points[i], points[i + 1]));
        }
        add("<path d='%s' class='%s'/>", path, style);
    }

    String finish(String title, int height) {
        return String.format(
                Locale.ROOT,
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' role='img'>\n<title>%s</title>\n%s"
                        + "<rect width='100%%' height='100%%' class='page'/>\n%s</svg>\n",
                WIDTH,
                height,
                escape(title),
                STYLE,
                body);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private void add(String format, Object... values) {
        body.append(String.format(Locale.ROOT, format, values)).append('\n');
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
