package dev.tailrace.sql.internal.text;

import java.util.Collection;
import java.util.Comparator;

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
                .filter(name -> distance(wrong, name) <= Math.min(wrong.length() - 1, 1 + wrong.length() / 4))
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

    /** Edits, ignoring case. Two neighbours that have changed places are one. */
    private static int distance(String left, String right) {
        int[][] edits = new int[left.length() + 1][right.length() + 1];
        for (int i = 0; i <= left.length(); i++) {
            for (int j = 0; j <= right.length(); j++) {
                int least = i + j;
                if (i > 0 && j > 0) {
                    least = Math.min(
                            edits[i - 1][j - 1] + (same(left, i - 1, right, j - 1) ? 0 : 1),
                            Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                }
                boolean swapped = i > 1 && j > 1 && same(left, i - 1, right, j - 2) && same(left, i - 2, right, j - 1);
                edits[i][j] = swapped ? Math.min(least, edits[i - 2][j - 2] + 1) : least;
            }
        }
        return edits[left.length()][right.length()];
    }

    private static boolean same(String left, int i, String right, int j) {
        return left.regionMatches(true, i, right, j, 1);
    }
}
