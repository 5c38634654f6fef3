package dev.tailrace.core.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.zip.CRC32C;

/**
 * Reads {@link Records} from a log, with no allocation once it has held its longest. One thread at a time.
 *
 * <p>It passes over an excerpt whose checksum is wrong, and counts it: whether that is a torn tail or a loss is for the
 * caller to judge. A record that a crash left without its last part is passed over too.
 */
public final class RecordReader implements Closeable {
    private final LogReader log;
    private final String name;
    private final long magic;
    private final byte[] excerpt = new byte[LogWriter.MAX_BYTES];
    private final CRC32C crc = new CRC32C();
    private long[] words = new long[Records.PART_WORDS];
    private int length;
    private int position;
    private int type;
    private long number;
    private int nextPart;
    private int damaged;
    private long bytes;
    private boolean headerSeen;

    /** The name is for messages, and the magic word is what the log's header must have. */
    public RecordReader(LogReader log, String name, long magic) {
        this.log = log;
        this.name = name;
        this.magic = magic;
    }

    /**
     * Moves to the next whole record after the header. Returns false if there is none for now.
     *
     * @throws NewerFormatException if a later release wrote the log
     */
    public boolean next() throws IOException {
        while (nextOfAnyType()) {
            if (type == Records.HEADER) {
                checkHeader();
            } else if (headerSeen) {
                return true;
            } else {
                throw new DamagedLogException(name + " has lost its header");
            }
        }
        return false;
    }

    public int type() {
        return type;
    }

    public long number() {
        return number;
    }

    /** The record's words, from index 0. */
    public long[] words() {
        return words;
    }

    public int length() {
        return length;
    }

    /** The record's next word, starting from its first. */
    public long get() {
        return words[Objects.checkIndex(position++, length)];
    }

    public String getString() {
        int count = Math.toIntExact(get());
        byte[] padded = new byte[(count + 7) & -8];
        for (int at = 0; at < padded.length; at += 8) {
            Records.LONGS.set(padded, at, get());
        }
        return new String(padded, 0, count, UTF_8);
    }

    /** How many excerpts so far had a wrong checksum. */
    public int damaged() {
        return damaged;
    }

    /** The size of all the excerpts so far. */
    public long bytes() {
        return bytes;
    }

    @Override
    public void close() throws IOException {
        log.close();
    }

    private boolean nextOfAnyType() throws IOException {
        for (int size; (size = log.read(excerpt)) >= 0; ) {
            bytes += size;
            if (size < Records.PREFIX_BYTES
                    || size % 8 != 0
                    || (int) Records.INTS.get(excerpt, 0) != Records.checksum(crc, excerpt, size)) {
                damaged++;
                nextPart = 0;
            } else if (addPart(size)) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether the excerpt completes a record. */
    private boolean addPart(int size) {
        int tag = (int) Records.INTS.get(excerpt, 4);
        int part = tag >>> 16;
        if (part == 0) {
            type = tag & 0xFF;
            number = (long) Records.LONGS.get(excerpt, 8);
            length = 0;
            position = 0;
        } else if (part != nextPart) {
            nextPart = 0;
            return false;
        }
        int count = (size - Records.PREFIX_BYTES) / 8;
        if (length + count > words.length) {
            words = Arrays.copyOf(words, 2 * (length + count));
        }
        for (int i = 0; i < count; i++) {
            words[length + i] = (long) Records.LONGS.get(excerpt, Records.PREFIX_BYTES + 8 * i);
        }
        length += count;
        boolean more = (tag & 0xFF00) != 0;
        nextPart = more ? part + 1 : 0;
        return !more;
    }

    private void checkHeader() throws IOException {
        if (number > Records.VERSION) {
            throw new NewerFormatException(name, number);
        }
        if (length != 1 || words[0] != magic) {
            throw new DamagedLogException(name + " is a log of another kind");
        }
        headerSeen = true;
    }
}
