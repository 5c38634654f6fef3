package dev.tailrace.sql.internal.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.stream.IntStream;

/** A mistake in a script. Its message gives the line and column, and shows the spot. */
public final class SqlError extends IllegalArgumentException {
    private static final long serialVersionUID = 1;
    private static final int SHOWN_EACH_SIDE = 60;

    SqlError(Token token, String problem) {
        super(describe(token, problem));
    }

    /** A sentence that suggests the name nearest to a wrong one, with a space before it; or nothing if none is near. */
    public static String suggest(String wrong, Collection<String> names) {
        return names.stream()
                .filter(name ->
                        !name.equals(wrong) && Math.abs(name.length() - wrong.length()) <= 8 && name.length() < 200)
                .filter(name -> distance(wrong, name) <= 1 + wrong.length() / 4)
                .min(Comparator.<String>comparingInt(name -> distance(wrong, name))
                        .thenComparing(Comparator.naturalOrder()))
                .map(name -> " Did you mean '" + name + "'?")
                .orElse("");
    }

    private static String describe(Token token, String problem) {
        String script = Secrets.hidden(token.script());
        int start = script.lastIndexOf('\n', token.offset() - 1) + 1;
        String head = "Line %d, column %d: %s"
                .formatted(
                        script.chars().limit(start).filter(c -> c == '\n').count() + 1,
                        token.offset() - start + 1,
                        problem);
        int from = Math.max(start, token.offset() - SHOWN_EACH_SIDE);
        int end = script.indexOf('\n', token.offset());
        String line =
                script.substring(from, Math.min(end < 0 ? script.length() : end, token.offset() + SHOWN_EACH_SIDE));
        return printable(head) + "\n  " + printable(line).stripTrailing() + "\n  " + " ".repeat(token.offset() - from)
                + "^";
    }

    private static String printable(CharSequence text) {
        StringBuilder shown = new StringBuilder();
        text.chars().forEach(c -> shown.append(Character.isISOControl(c) ? ' ' : (char) c));
        return shown.toString();
    }

    /** Edits, ignoring case. */
    private static int distance(String left, String right) {
        int[] row = IntStream.rangeClosed(0, right.length()).toArray();
        for (int i = 0; i < left.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < right.length(); j++) {
                int replace = diagonal + (left.regionMatches(true, i, right, j, 1) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replace, Math.min(row[j], row[j + 1]) + 1);
            }
        }
        return row[right.length()];
    }
}
