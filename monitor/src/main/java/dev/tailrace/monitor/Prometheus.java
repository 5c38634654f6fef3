package dev.tailrace.monitor;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.Map;

/** Writes meters in Prometheus's text format, under the names that Micrometer would give them. */
final class Prometheus {
    private Prometheus() {}

    static String text(Map<Series, Double> values) {
        // The format wants all the series of a name together.
        Map<String, StringBuilder> families = new LinkedHashMap<>();
        values.forEach((meter, value) -> {
            String name = name(meter);
            families.computeIfAbsent(name, absent -> heading(name, meter))
                    .append(name + labels(meter) + " " + number(value) + "\n");
        });
        return String.join("", families.values());
    }

    private static String name(Series meter) {
        return meter.name().replace('.', '_')
                + (meter.unit().isEmpty() ? "" : "_" + meter.unit())
                + (meter.isCounter() ? "_total" : "");
    }

    private static StringBuilder heading(String name, Series meter) {
        return new StringBuilder("# HELP " + name + " " + meter.help() + "\n")
                .append("# TYPE " + name + (meter.isCounter() ? " counter\n" : " gauge\n"));
    }

    private static String labels(Series meter) {
        return meter.tags().entrySet().stream()
                .map(tag -> tag.getKey() + "=\"" + escaped(tag.getValue()) + "\"")
                .collect(joining(",", "{", "}"));
    }

    private static String escaped(String text) {
        return text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
    }

    private static String number(double value) {
        return value == (double) (long) value ? Long.toString((long) value) : Double.toString(value);
    }
}
