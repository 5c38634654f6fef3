package dev.tailrace.parquet;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32;
import org.apache.parquet.VersionParser;
import org.apache.parquet.VersionParser.ParsedVersion;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** A file that is open for reading, with its footer. */
final class ParquetFile implements Closeable {
    /** "PAR1", read as a little-endian number. */
    static final int MAGIC = 0x31524150;

    /** The limit on a footer or a page, so that a damaged length cannot take the whole heap. */
    static final int MAX_BYTES = 256 << 20;

    private static final int ENCRYPTED_MAGIC = 0x45524150;

    private final SeekableByteChannel channel;
    private final FileMetaData footer;
    private final List<FileColumn> columns;
    private final long fingerprint;

    ParquetFile(Path path) throws IOException {
        channel = Files.newByteChannel(path);
        try {
            byte[] bytes = footerBytes(channel);
            footer = parse(bytes);
            columns = FileColumn.allOf(footer.getSchema());
            CRC32 crc = new CRC32();
            crc.update(bytes);
            fingerprint = channel.size() << 32 | crc.getValue();
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw cannotRead(path, e);
        }
    }

    List<FileColumn> columns() {
        return columns;
    }

    List<RowGroup> groups() {
        return footer.getRow_groups();
    }

    long rows() {
        return footer.getNum_rows();
    }

    /** Of the file's size and its footer, which has the place and the statistics of every column. */
    long fingerprint() {
        return fingerprint;
    }

    /** The decoders work around the faults of some old writers. */
    ParsedVersion writer() {
        try {
            return VersionParser.parse(Objects.requireNonNullElse(footer.getCreated_by(), ""));
        } catch (VersionParser.VersionParseException e) {
            return new ParsedVersion("unknown", null, null);
        }
    }

    /** A stream with a place of its own, so that columns can be read side by side. It needs no closing. */
    InputStream range(long start, long length) {
        return new BufferedInputStream(new Range(channel, start, start + length));
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    static IOException damaged(String how) {
        return new IOException("it is damaged (%s). Fetch the file again.".formatted(how));
    }

    /** The decoders report damage with all kinds of unchecked exceptions. */
    static IOException cannotRead(Path path, Exception e) {
        Throwable cause = e instanceof UncheckedIOException ? requireNonNull(e.getCause()) : e;
        Throwable reason =
                cause instanceof IOException ? cause : damaged(cause.getClass().getSimpleName());
        return new IOException(
                "Cannot read %s: %s".formatted(path, Objects.requireNonNullElse(reason.getMessage(), reason)), cause);
    }

    private static byte[] footerBytes(SeekableByteChannel channel) throws IOException {
        long size = channel.size();
        ByteBuffer tail = ByteBuffer.wrap(size < 12 ? new byte[8] : read(channel, size - 8, 8))
                .order(ByteOrder.LITTLE_ENDIAN);
        if (tail.getInt(4) == ENCRYPTED_MAGIC) {
            throw new IOException("it is encrypted. Give a plain copy.");
        }
        if (tail.getInt(4) != MAGIC) {
            throw new IOException(
                    "it does not end as a Parquet file does. It is of another format, cut short, or still being written.");
        }
        int length = tail.getInt(0);
        if (length < 0 || length > Math.min(MAX_BYTES, size - 12)) {
            throw damaged("its footer claims %d bytes".formatted(length));
        }
        return read(channel, size - 8 - length, length);
    }

    private static byte[] read(SeekableByteChannel channel, long start, int length) throws IOException {
        return new Range(channel, start, start + length).readNBytes(length);
    }

    private static FileMetaData parse(byte[] bytes) throws IOException {
        FileMetaData footer;
        try {
            footer = Util.readFileMetaData(new ByteArrayInputStream(bytes));
        } catch (IOException e) {
            throw damaged("its footer cannot be parsed");
        }
        if (footer.isSetEncryption_algorithm()) {
            throw new IOException("it has encrypted columns. Give a plain copy.");
        }
        if (footer.getRow_groups().stream().anyMatch(group -> group.getNum_rows() < 0)
                || footer.getRow_groups().stream()
                                .mapToLong(RowGroup::getNum_rows)
                                .sum()
                        != footer.getNum_rows()) {
            throw damaged("its counts of rows disagree");
        }
        return footer;
    }

    private static final class Range extends InputStream {
        private final SeekableByteChannel channel;
        private final long end;
        private long next;

        Range(SeekableByteChannel channel, long start, long end) {
            this.channel = channel;
            this.end = end;
            next = start;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            if (length == 0) {
                return 0;
            }
            int count = next >= end
                    ? -1
                    : channel.position(next).read(ByteBuffer.wrap(bytes, offset, (int) Math.min(length, end - next)));
            next += Math.max(0, count);
            return count;
        }
    }
}
