package dev.tailrace.core.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.zip.CRC32C;

/** Writes {@link Records} to a log, with no allocation. One thread at a time. */
public final class RecordWriter {
    private static final int FULL = Records.PREFIX_BYTES + 8 * Records.PART_WORDS;

    private final LogWriter log;
    private final byte[] excerpt = new byte[FULL];
    private final CRC32C crc = new CRC32C();
    private int type;
    private int part;
    private int length;
    private long bytes;

    /** Starts a new log with its header. */
    public RecordWriter(LogWriter log, long magic) throws IOException {
        this(log);
        begin(Records.HEADER, Records.VERSION).put(magic).end();
    }

    /** Goes on with a log that has its header. */
    public RecordWriter(LogWriter log) {
        this.log = log;
    }

    /** Starts a record, of a type from 1 to 255. */
    public RecordWriter begin(int recordType, long number) {
        type = recordType;
        part = 0;
        length = Records.PREFIX_BYTES;
        Records.LONGS.set(excerpt, 8, number);
        return this;
    }

    public RecordWriter put(long word) throws IOException {
        if (length == FULL) {
            append(true);
        }
        Records.LONGS.set(excerpt, length, word);
        length += 8;
        return this;
    }

    public RecordWriter put(long[] words, int at, int count) throws IOException {
        for (int done = 0; done < count; ) {
            if (length == FULL) {
                append(true);
            }
            int run = Math.min(count - done, (FULL - length) / 8);
            for (int i = 0; i < run; i++) {
                Records.LONGS.set(excerpt, length + 8 * i, words[at + done + i]);
            }
            length += 8 * run;
            done += run;
        }
        return this;
    }

    /** Puts its UTF-8 as {@link Records#pack} lays it out. Allocates. */
    public RecordWriter putString(String value) throws IOException {
        long[] words = Records.pack(value.getBytes(UTF_8));
        return put(words, 0, words.length);
    }

    public void end() throws IOException {
        append(false);
    }

    /** The size of all the excerpts so far. */
    public long bytes() {
        return bytes;
    }

    private void append(boolean more) throws IOException {
        Records.INTS.set(excerpt, 4, type | (more ? 1 << 8 : 0) | part++ << 16);
        Records.INTS.set(excerpt, 0, Records.checksum(crc, excerpt, length));
        log.append(excerpt, length);
        bytes += length;
        length = Records.PREFIX_BYTES;
    }
}
