package dev.tailrace.files;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A place in a JSON message. */
record JsonPath(String text, List<Step> steps) {
    sealed interface Step {}

    record Key(String name) implements Step {}

    record Index(int index) implements Step {}

    record Each() implements Step {}

    private static final String KEY = "(?:[^.\\[\\]\\\\]|\\\\.)++";
    private static final Pattern STEP = Pattern.compile("(?s)(?:^|(?<!^)\\.)(" + KEY + ")|\\[(\\d{0,4})]");

    static JsonPath parse(String text) {
        return tryParse(text)
                .orElseThrow(() -> new IllegalArgumentException(
                        "%s is not a path. Write it like data.price, bids[0][1] or trades[].size."
                                .formatted(Messages.quote(text))));
    }

    static Optional<JsonPath> tryParse(String text) {
        List<Step> steps = new ArrayList<>();
        Matcher step = STEP.matcher(text);
        int at = 0;
        while (step.find() && step.start() == at) {
            String key = step.group(1);
            String index = step.group(2);
            steps.add(
                    key != null
                            ? new Key(key.replaceAll("(?s)\\\\(.)", "$1"))
                            : index.isEmpty() ? new Each() : new Index(Integer.parseInt(index)));
            at = step.end();
        }
        return at > 0 && at == text.length() ? Optional.of(new JsonPath(text, List.copyOf(steps))) : Optional.empty();
    }

    /** A key of the outermost object, whatever characters it has. */
    static JsonPath ofKey(String key) {
        return new JsonPath(key, List.of(new Key(key)));
    }

    static String escaped(String key) {
        return key.replaceAll("[.\\[\\]\\\\]", "\\\\$0");
    }

    boolean unnests() {
        return steps.contains(new Each());
    }
}
