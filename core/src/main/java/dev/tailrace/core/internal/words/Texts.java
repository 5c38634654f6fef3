package dev.tailrace.core.internal.words;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Objects;

/**
 * Strings and bytes as words. A column holds one <em>text word</em>, in one of two forms:
 *
 * <pre>
 * short (at most 8 bytes, none of them zero):  the bytes themselves, first byte lowest, padded with zeros
 * long:  | length in bytes: 32 | offset of the bytes in the row, in words: 24 | zero: 8 |
 * </pre>
 *
 * A text that can be short always is, so two short texts are equal exactly when their words are. The bytes of a long
 * one lie in the tail of the buffer that is called its <em>home</em> here, padded with zeros to a whole word.
 */
public final class Texts {
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private static final VarHandle BYTES_AS_WORDS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Texts() {}

    public static boolean isShort(long text) {
        return (text & 0xFF) != 0 || text == 0;
    }

    /** In bytes. */
    public static int length(long text) {
        return isShort(text) ? 8 - (Long.numberOfLeadingZeros(text) >>> 3) : (int) (text >>> 32);
    }

    public static int wordsFor(int bytes) {
        return (int) ((bytes + 7L) >>> 3);
    }

    /** Bytes {@code 8 * index} and up; the index must be inside the text. */
    public static long word(long text, WordBuffer home, int index) {
        return isShort(text) ? text : Words.get(home, offset(text) + index);
    }

    /** One byte, from 0 to 255. */
    public static int byteAt(long text, WordBuffer home, int index) {
        return (int) (word(text, home, index >>> 3) >>> ((index & 7) << 3)) & 0xFF;
    }

    /** Gives the text a new home, which may be its old one. */
    public static long copy(long text, WordBuffer home, WordBuffer target) {
        return isShort(text) ? text : copyLong(text, home, target);
    }

    private static long copyLong(long text, WordBuffer home, WordBuffer target) {
        int start = target.length;
        int count = wordsFor((int) (text >>> 32));
        Words.resize(target, start + count);
        System.arraycopy(home.words, home.base + offset(text), target.words, start, count);
        return (text & 0xFFFFFFFF00000000L) | (long) start << 8;
    }

    /** Copies the text's words to the start of an array, and returns whether all its bytes are ASCII. */
    public static boolean copyIfAscii(long text, WordBuffer home, long[] target) {
        if (isShort(text)) {
            target[0] = text;
            return (text & HIGH_BITS) == 0;
        }
        long all = 0;
        for (int i = 0, from = home.base + offset(text), count = wordsFor(length(text)); i < count; i++) {
            long word = home.words[from + i];
            target[i] = word;
            all |= word;
        }
        return (all & HIGH_BITS) == 0;
    }

    /** Makes a text of {@code bytes} bytes that are already packed and padded in words. */
    public static long append(long[] source, int at, int bytes, WordBuffer target) {
        int start = target.length;
        int count = wordsFor(bytes);
        Words.resize(target, start + count);
        System.arraycopy(source, at, target.words, start, count);
        return seal(target, start, bytes);
    }

    public static long append(byte[] source, int from, int bytes, WordBuffer target) {
        Objects.checkFromIndexSize(from, bytes, source.length);
        int start = target.length;
        int whole = bytes >>> 3;
        Words.resize(target, start + whole);
        for (int i = 0; i < whole; i++) {
            target.words[start + i] = (long) BYTES_AS_WORDS.get(source, from + 8 * i);
        }
        for (int i = 8 * whole; i < bytes; i++) {
            putByte(target, start, i, source[from + i]);
        }
        return seal(target, start, bytes);
    }

    /** Adds byte number {@code index} to the text being written from word {@code start}, the old end of the buffer. */
    public static void putByte(WordBuffer target, int start, int index, int value) {
        int at = start + (index >>> 3);
        if ((index & 7) == 0) {
            Words.resize(target, at + 1);
            target.words[at] = 0;
        }
        target.words[at] |= (value & 0xFFL) << ((index & 7) << 3);
    }

    /** Ends the text written from word {@code start}, and returns its text word. */
    public static long seal(WordBuffer target, int start, int bytes) {
        if (bytes == 0) {
            return 0;
        }
        if (bytes <= 8 && !hasZeroByte(target.words[start], bytes)) {
            target.length = start;
            return target.words[start];
        }
        return (long) bytes << 32 | (long) start << 8;
    }

    /** Takes a long text that no column refers to any more out of the tail. Each other text must then be {@link #moved}. */
    public static void remove(long text, WordBuffer home) {
        int end = offset(text) + wordsFor(length(text));
        System.arraycopy(home.words, end, home.words, offset(text), home.length - end);
        home.length -= wordsFor(length(text));
    }

    /** The word of a text after another has been removed from its home. */
    public static long moved(long text, long removed) {
        return isShort(text) || offset(text) < offset(removed) ? text : text - ((long) wordsFor(length(removed)) << 8);
    }

    public static byte[] toBytes(long text, WordBuffer home) {
        byte[] bytes = new byte[length(text)];
        copyTo(text, home, bytes, 0);
        return bytes;
    }

    public static void copyTo(long text, WordBuffer home, byte[] target, int at) {
        int length = length(text);
        int whole = length >>> 3;
        for (int i = 0; i < whole; i++) {
            BYTES_AS_WORDS.set(target, at + 8 * i, word(text, home, i));
        }
        for (int i = 8 * whole; i < length; i++) {
            target[at + i] = (byte) byteAt(text, home, i);
        }
    }

    /** Orders by unsigned bytes, which for UTF-8 is the order of code points. */
    public static int compare(long left, WordBuffer leftHome, long right, WordBuffer rightHome) {
        int leftLength = length(left);
        int rightLength = length(right);
        for (int i = 0, shared = wordsFor(Math.min(leftLength, rightLength)); i < shared; i++) {
            long a = word(left, leftHome, i);
            long b = word(right, rightHome, i);
            if (a != b) {
                return Long.compareUnsigned(Long.reverseBytes(a), Long.reverseBytes(b));
            }
        }
        return Integer.compare(leftLength, rightLength);
    }

    /** Whether one of the lowest {@code bytes} bytes, 1 to 8 of them, is zero. */
    static boolean hasZeroByte(long word, int bytes) {
        return ((word - LOW_BITS) & ~word & HIGH_BITS & (-1L >>> (64 - 8 * bytes))) != 0;
    }

    private static int offset(long text) {
        return (int) text >>> 8;
    }
}
