package dev.tailrace.files;

import java.util.List;

/** Walks through a text. A method that finds what it looks for moves past it; one that does not, stays. */
final class TextCursor {
    private CharSequence text = "";
    private int length;
    private int position;

    void reset(CharSequence text) {
        this.text = text;
        length = text.length();
        position = 0;
    }

    int position() {
        return position;
    }

    void moveTo(int position) {
        this.position = position;
    }

    boolean atEnd() {
        return position == length;
    }

    /** The next character, or 0 at the end. */
    char peek() {
        return position < length ? text.charAt(position) : 0;
    }

    boolean take(char wanted) {
        boolean found = position < length && text.charAt(position) == wanted;
        position += found ? 1 : 0;
        return found;
    }

    boolean takeAnyOf(String choices) {
        return choices.indexOf(peek()) >= 0 && take(peek());
    }

    /** Takes these letters in either case. Give them in lower case. */
    boolean takeWord(String word) {
        boolean found = matches(word, word.length());
        position += found ? word.length() : 0;
        return found;
    }

    /** Takes a run of three or more letters that starts one of the names, and returns its index, or -1. */
    int takeName(List<String> names) {
        int letters = 0;
        while (position + letters < length && Character.isLetter(text.charAt(position + letters))) {
            letters++;
        }
        for (int i = 0; letters >= 3 && i < names.size(); i++) {
            if (letters <= names.get(i).length() && matches(names.get(i), letters)) {
                position += letters;
                return i;
            }
        }
        return -1;
    }

    boolean takeSpaces() {
        int start = position;
        while (Character.isSpaceChar(peek())) {
            position++;
        }
        return position > start;
    }

    /** How many digits stand here. */
    int digits() {
        int end = position;
        while (end < length && NumberParser.isDigit(text.charAt(end))) {
            end++;
        }
        return end - position;
    }

    /** Takes this many digits, nine at most, which the caller has counted. */
    int takeNumber(int digits) {
        int value = 0;
        for (int i = 0; i < digits; i++) {
            value = value * 10 + text.charAt(position++) - '0';
        }
        return value;
    }

    /** Takes a number of so many digits, or returns -1. */
    int takeNumber(int fewestDigits, int mostDigits) {
        int digits = digits();
        return digits >= fewestDigits && digits <= mostDigits ? takeNumber(digits) : -1;
    }

    String takeRest() {
        String rest = text.subSequence(position, length).toString();
        position = length;
        return rest;
    }

    private boolean matches(String word, int count) {
        if (position + count > length) {
            return false;
        }
        for (int i = 0; i < count; i++) {
            if (Character.toLowerCase(text.charAt(position + i)) != word.charAt(i)) {
                return false;
            }
        }
        return true;
    }
}
