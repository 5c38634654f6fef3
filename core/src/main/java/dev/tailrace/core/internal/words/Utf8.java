package dev.tailrace.core.internal.words;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Converts between Java's characters and the texts of {@link Texts}, with no allocation. */
public final class Utf8 {
    private Utf8() {}

    /** Returns the text word of {@code value}, with {@code target} as its home. */
    public static long encode(String value, WordBuffer target) {
        long word = asciiWord(value);
        return word != 0 ? word : encodeAny(value, target);
    }

    /** The text word of one to eight ASCII characters, none of them NUL; 0 for any other string. */
    public static long asciiWord(String value) {
        int length = value.length();
        if (length == 0 || length > 8) {
            return 0;
        }
        // Symbols differ in length at random, so a loop's exit would be mispredicted. Runs that may overlap cover any
        // length.
        // It calls nothing, since the JIT would not inline a call in the branch that the first symbols did not take.
        if (length >= 4) {
            // Each character has 16 bits until all are known to be ASCII.
            long even = value.charAt(0)
                    | (long) value.charAt(2) << 16
                    | (long) value.charAt(length - 4) << 32
                    | (long) value.charAt(length - 2) << 48;
            long odd = value.charAt(1)
                    | (long) value.charAt(3) << 16
                    | (long) value.charAt(length - 3) << 32
                    | (long) value.charAt(length - 1) << 48;
            long runs = even | odd << 8;
            long wide = (even | odd) & 0xFF80FF80FF80FF80L;
            long nuls = (runs - 0x0101010101010101L) & 0x8080808080808080L;
            return (wide | nuls) != 0 ? 0 : (runs & 0xFFFFFFFFL) | runs >>> 32 << (8 * (length - 4));
        }
        int middle = length >>> 1;
        int a = value.charAt(0);
        int b = value.charAt(middle);
        int c = value.charAt(length - 1);
        return ((a | b | c) >= 0x80 || a * b * c == 0) ? 0 : (a | b << (8 * middle) | c << (8 * (length - 1)));
    }

    /** As four bytes, or negative if one is not ASCII. */
    private static long fourChars(String value, int at) {
        int a = value.charAt(at);
        int b = value.charAt(at + 1);
        int c = value.charAt(at + 2);
        int d = value.charAt(at + 3);
        return (a | b | c | d) < 0x80 ? a | b << 8 | c << 16 | d << 24 : -1;
    }

    /** Throws on half a surrogate pair, which UTF-8 cannot hold: replacing it would merge distinct keys. */
    public static long encodeAny(CharSequence value, WordBuffer target) {
        int start = target.length;
        int bytes = value instanceof String string ? putAsciiWords(string, target) : 0;
        for (int i = bytes; i < value.length(); ) {
            int codePoint = Character.codePointAt(value, i);
            if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
                target.length = start;
                throw new IllegalArgumentException(
                        "character %d is half of a surrogate pair. Use a bytes column for text that is not Unicode."
                                .formatted(i));
            }
            bytes = putCodePoint(target, start, bytes, codePoint);
            i += Character.charCount(codePoint);
        }
        return Texts.seal(target, start, bytes);
    }

    /** Appends whole words for as long as the characters are ASCII, and returns how many characters that was. */
    private static int putAsciiWords(String value, WordBuffer target) {
        int start = target.length;
        int done = 0;
        Words.resize(target, start + (value.length() >>> 3));
        for (; done + 8 <= value.length(); done += 8) {
            long low = fourChars(value, done);
            long high = fourChars(value, done + 4);
            if ((low | high) < 0) {
                break;
            }
            target.words[start + (done >>> 3)] = low | high << 32;
        }
        target.length = start + (done >>> 3);
        return done;
    }

    /** Like {@link Texts#putByte} for a whole code point; returns the index of the next byte. */
    public static int putCodePoint(WordBuffer target, int start, int index, int codePoint) {
        if (codePoint < 0x80) {
            Texts.putByte(target, start, index, codePoint);
            return index + 1;
        }
        int following = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
        Texts.putByte(target, start, index, 0xFF80 >>> following | codePoint >>> (6 * following));
        for (int i = 1; i <= following; i++) {
            Texts.putByte(target, start, index + i, 0x80 | (codePoint >>> (6 * (following - i)) & 0x3F));
        }
        return index + following + 1;
    }

    /** The number of bytes in the code point that starts with this byte. */
    public static int sequenceLength(int firstByte) {
        return firstByte < 0x80 ? 1 : firstByte < 0xE0 ? 2 : firstByte < 0xF0 ? 3 : 4;
    }

    /** The code point that starts at byte {@code index}. */
    public static int codePointAt(long text, WordBuffer home, int index) {
        int first = Texts.byteAt(text, home, index);
        if (first < 0x80) {
            return first;
        }
        int length = sequenceLength(first);
        int codePoint = first & (0x7F >>> length);
        for (int i = 1; i < length; i++) {
            codePoint = codePoint << 6 | (Texts.byteAt(text, home, index + i) & 0x3F);
        }
        return codePoint;
    }

    public static String toString(long text, WordBuffer home) {
        return new String(Texts.toBytes(text, home), UTF_8);
    }
}
