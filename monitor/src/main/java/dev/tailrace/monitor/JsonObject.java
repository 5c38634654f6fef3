package dev.tailrace.monitor;

import java.util.HexFormat;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes one JSON object. */
final class JsonObject {
    private final StringJoiner members = new StringJoiner(",", "{", "}");

    JsonObject put(String name, String text) {
        return member(name, quoted(text));
    }

    JsonObject put(String name, boolean flag) {
        return member(name, Boolean.toString(flag));
    }

    JsonObject put(String name, long number) {
        return member(name, Long.toString(number));
    }

    /** NaN stands for a figure that is not known, and is written as null. */
    JsonObject put(String name, double number) {
        return member(name, Double.isFinite(number) ? Double.toString(number) : "null");
    }

    JsonObject put(String name, JsonObject object) {
        return member(name, object.toString());
    }

    JsonObject putObjects(String name, Stream<JsonObject> objects) {
        return putWritten(name, objects.map(JsonObject::toString));
    }

    /** An array of values that are JSON already. */
    JsonObject putWritten(String name, Stream<String> json) {
        return member(name, json.collect(Collectors.joining(",", "[", "]")));
    }

    JsonObject putTexts(String name, Stream<String> texts) {
        return putWritten(name, texts.map(JsonObject::quoted));
    }

    @Override
    public String toString() {
        return members.toString();
    }

    private JsonObject member(String name, String json) {
        members.add(quoted(name) + ":" + json);
        return this;
    }

    private static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<') {
                json.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                json.append(c);
            }
        }
        return json.append('"').toString();
    }
}
