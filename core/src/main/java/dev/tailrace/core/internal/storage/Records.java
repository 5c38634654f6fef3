package dev.tailrace.core.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * Our framing of a log. A record is a type, a number and a run of words, stored as one or more excerpts:
 *
 * <pre>
 * | CRC32C of the rest: 4 | type: 1 | 1 if more parts follow: 1 | part, from 0: 2 | number: 8 | words: 8 each |
 * </pre>
 *
 * All is little-endian. The first record of a log has type 0, the format version as its number, and the magic word of
 * the log's kind.
 */
public final class Records {
    /** The format that this release writes, and the newest that it reads. */
    public static final int VERSION = 1;

    static final int HEADER = 0;
    static final int PREFIX_BYTES = 16;
    static final int PART_WORDS = 7_000;
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private Records() {}

    /** Eight ASCII letters as the word that is stored as those letters. */
    public static long magic(String letters) {
        return (long) LONGS.get(letters.getBytes(UTF_8), 0);
    }

    /** A count of bytes, then the bytes padded to whole words. */
    public static long[] pack(byte[] bytes) {
        byte[] padded = Arrays.copyOf(bytes, (bytes.length + 7) & -8);
        long[] words = new long[1 + padded.length / 8];
        words[0] = bytes.length;
        for (int i = 1; i < words.length; i++) {
            words[i] = (long) LONGS.get(padded, 8 * (i - 1));
        }
        return words;
    }

    static int checksum(CRC32C crc, byte[] excerpt, int length) {
        crc.reset();
        crc.update(excerpt, 4, length - 4);
        return (int) crc.getValue();
    }
}
