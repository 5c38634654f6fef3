package dev.tailrace.files;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The names of a file's columns. */
record Header(List<String> names) {
    static final Header NONE = new Header(List.of());

    private static final int MOST_LISTED = 60;

    /** The columns of this name: those spelled exactly so, else in any case, else with any spacing and punctuation. */
    List<Integer> find(String name) {
        List<Integer> found = matching(name::equals);
        if (found.isEmpty()) {
            found = matching(name::equalsIgnoreCase);
        }
        String key = key(name);
        return found.isEmpty() && !key.isEmpty() ? matching(other -> key(other).equals(key)) : found;
    }

    /** A column as messages call it. */
    String label(int index) {
        String name = index < names.size() ? names.get(index) : "";
        return name.isEmpty() ? Integer.toString(index + 1) : (index + 1) + " " + Messages.quote(name);
    }

    /** Without the unnamed columns that a trailing separator leaves. */
    int namedWidth() {
        int width = names.size();
        while (width > 0 && names.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    String listing() {
        return IntStream.range(0, Math.min(names.size(), MOST_LISTED))
                .mapToObj(this::label)
                .collect(Collectors.joining(", ", "", names.size() > MOST_LISTED ? " and more" : ""));
    }

    private List<Integer> matching(Predicate<String> test) {
        return IntStream.range(0, names.size())
                .filter(index -> test.test(names.get(index)))
                .boxed()
                .toList();
    }

    /** Only what parts words is dropped: "change %" is not "change". */
    private static String key(String name) {
        StringBuilder key = new StringBuilder();
        name.toLowerCase(Locale.ROOT)
                .codePoints()
                .filter(c -> !Character.isSpaceChar(c) && "_-./<>#\n".indexOf(c) < 0)
                .forEach(key::appendCodePoint);
        return key.toString();
    }
}
