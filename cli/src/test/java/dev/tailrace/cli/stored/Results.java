package dev.tailrace.cli.stored;

import static java.util.stream.Collectors.joining;

import dev.tailrace.core.io.Sink;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.Sinks;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What each output of an inline job has given, as text that depends on no {@code toString} of the product. */
final class Results {
    private final Map<String, List<String>> outputs = new TreeMap<>();

    Sink sink(String output) {
        List<String> lines = of(output);
        return Sinks.changelog(
                (row, context) -> lines.add(context.epoch() + "." + context.sequence() + " " + text(row)));
    }

    List<String> of(String output) {
        return outputs.computeIfAbsent(output, name -> new ArrayList<>());
    }

    void clear() {
        outputs.values().forEach(List::clear);
    }

    List<String> silentOutputs() {
        return outputs.keySet().stream().filter(name -> of(name).isEmpty()).toList();
    }

    List<String> lines() {
        return outputs.keySet().stream()
                .flatMap(name -> of(name).stream().map(line -> name + " " + line))
                .toList();
    }

    static String text(Row row) {
        String kind = switch (row.kind()) {
            case INSERT -> "+I ";
            case UPDATE_BEFORE -> "-U ";
            case UPDATE_AFTER -> "+U ";
            case DELETE -> "-D ";
        };
        return row.schema().fields().stream()
                .map(field -> value(row.getObject(field)))
                .collect(joining(",", kind, ""));
    }

    private static String value(Object value) {
        if (value instanceof Double number && Double.isFinite(number)) {
            // JDKs print some doubles differently.
            return new BigDecimal(number).round(new MathContext(12)).toString();
        }
        return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value);
    }
}
