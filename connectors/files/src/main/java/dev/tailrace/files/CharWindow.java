package dev.tailrace.files;

import java.util.Objects;

/** A movable view of part of an array. */
final class CharWindow implements CharSequence {
    private char[] chars = {};
    private int start;
    private int length;

    CharWindow on(char[] array, int from, int to) {
        chars = array;
        start = from;
        length = to - from;
        return this;
    }

    /** Drops the white space at both ends. */
    CharWindow strip() {
        while (length > 0 && isBlank(chars[start])) {
            start++;
            length--;
        }
        while (length > 0 && isBlank(chars[start + length - 1])) {
            length--;
        }
        return this;
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public char charAt(int index) {
        return chars[start + Objects.checkIndex(index, length)];
    }

    @Override
    public CharSequence subSequence(int from, int to) {
        return toString().substring(from, to);
    }

    @Override
    public String toString() {
        return new String(chars, start, length);
    }

    static boolean isBlank(int c) {
        return c == ' ' || c == '\t' || c == '\r' || c == '\n';
    }
}
