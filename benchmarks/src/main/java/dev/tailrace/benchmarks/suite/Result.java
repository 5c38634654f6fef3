package dev.tailrace.benchmarks.suite;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The report of one trial: a line of JSON with no nesting and no escapes. */
record Result(String json) {
    Result {
        if (!json.startsWith("{\"") || !json.endsWith("}")) {
            throw new IllegalArgumentException("This is not the report of a trial: " + json);
        }
    }

    Result with(String name, String text) {
        return new Result("%s,\"%s\":\"%s\"}"
                .formatted(json.substring(0, json.length() - 1), name, text.replaceAll("[\"\\\\]", "")));
    }

    boolean has(String name) {
        return json.contains('"' + name + "\":");
    }

    boolean is(String name, String text) {
        return text(name).equals(text);
    }

    String text(String name) {
        Matcher value =
                Pattern.compile('"' + name + "\":(?:\"([^\"]*)\"|([^,}]+))").matcher(json);
        if (!value.find()) {
            throw new IllegalArgumentException("This report has no '%s'. Run its part again: %s".formatted(name, json));
        }
        return value.group(value.start(1) < 0 ? 2 : 1);
    }
}
