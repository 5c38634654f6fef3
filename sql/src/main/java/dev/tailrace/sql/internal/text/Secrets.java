package dev.tailrace.sql.internal.text;

/** Hides the values of options, which may be passwords, from the part of a script that a message shows. */
final class Secrets {
    private Secrets() {}

    /**
     * The script with stars for all that follows {@code WITH (} in a statement, but for punctuation and the options' names. It
     * goes by characters, since it must also serve a script that does not lex or parse.
     */
    static String hidden(String script) {
        StringBuilder shown = new StringBuilder(script);
        boolean inOptions = false;
        String before = "";
        for (int at = 0; at < script.length(); ) {
            int end = endOfPiece(script, at);
            String piece = script.substring(at, end);
            boolean comment = piece.startsWith("--") || piece.startsWith("/*");
            boolean isName = piece.startsWith("'")
                    && (before.equals("(") || before.equals(","))
                    && isOptionName(piece, script, end);
            if (inOptions && !isName && !"(),=;".contains(piece) && !piece.isBlank()) {
                for (int i = at; i < end; i++) {
                    shown.setCharAt(i, script.charAt(i) == '\'' || script.charAt(i) == '\n' ? script.charAt(i) : '*');
                }
            }
            if (!comment && !piece.isBlank()) {
                inOptions = !piece.equals(";") && (inOptions || (piece.equals("(") && before.equalsIgnoreCase("WITH")));
                before = piece;
            }
            at = end;
        }
        return shown.toString();
    }

    private static boolean isOptionName(String piece, String script, int end) {
        int next = end;
        while (next < script.length() && Character.isWhitespace(script.charAt(next))) {
            next++;
        }
        return piece.indexOf('=') < 0 && script.startsWith("=", next);
    }

    /** Of a comment, something in quotes, a word or one other character. */
    private static int endOfPiece(String script, int at) {
        char first = script.charAt(at);
        String closer = script.startsWith("--", at)
                ? "\n"
                : script.startsWith("/*", at) ? "*/" : "'\"`".indexOf(first) >= 0 ? String.valueOf(first) : "";
        if (!closer.isEmpty()) {
            int close = script.indexOf(closer, at + closer.length());
            return close < 0 ? script.length() : close + closer.length();
        }
        int end = at + 1;
        while (Character.isLetterOrDigit(first)
                && end < script.length()
                && Character.isLetterOrDigit(script.charAt(end))) {
            end++;
        }
        return end;
    }
}
