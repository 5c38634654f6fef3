package dev.tailrace.files;

/** The words that stand for values, in any case. */
final class Keywords {
    private static final String[] TRUE = {"true", "t", "yes", "y", "1"};
    private static final String[] FALSE = {"false", "f", "no", "n", "0"};
    private static final String[] NULL = {"", "null", "na", "n/a", "#n/a", "none", "nan", "\\n"};
    private static final String[] NOT_A_NUMBER = {"nan"};
    private static final String[] INFINITY = {"infinity", "inf", "+infinity", "+inf", "-infinity", "-inf"};

    private Keywords() {}

    static boolean isTrue(CharSequence text) {
        return isOneOf(TRUE, text);
    }

    static boolean isFalse(CharSequence text) {
        return isOneOf(FALSE, text);
    }

    static boolean isNull(CharSequence text) {
        return isOneOf(NULL, text);
    }

    static boolean isNaN(CharSequence text) {
        return isOneOf(NOT_A_NUMBER, text);
    }

    static boolean isInfinity(CharSequence text) {
        return isOneOf(INFINITY, text);
    }

    private static boolean isOneOf(String[] words, CharSequence text) {
        for (String word : words) {
            int same = 0;
            while (word.length() == text.length()
                    && same < word.length()
                    && Character.toLowerCase(text.charAt(same)) == word.charAt(same)) {
                same++;
            }
            if (same == text.length() && same == word.length()) {
                return true;
            }
        }
        return false;
    }
}
