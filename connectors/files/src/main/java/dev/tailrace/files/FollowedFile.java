package dev.tailrace.files;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Objects;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * One open file that may grow, lose its name or be cut. Its streams give whole lines only, until it is finished.
 *
 * <p>It is known by a mark: how far it has been read, and the checksum of the bytes just before that place. Each block
 * is read in one call with those bytes, so even a file that was cut and has grown again cannot pass for the old one.
 */
final class FollowedFile implements Closeable {
    private static final int MARK_BYTES = 1024;
    private static final int BLOCK_BYTES = 1 << 16;

    private final Path path;
    private final String identity;
    private final SeekableByteChannel channel;
    private final Starved starved = new Starved();
    private final CRC32C crc = new CRC32C();
    private long mark;
    private int checksum;
    private boolean finished;
    private boolean cut;
    private @Nullable Lines lines;

    private FollowedFile(Path path, String identity, SeekableByteChannel channel) {
        this.path = path;
        this.identity = identity;
        this.channel = channel;
    }

    /** Null if there is no such file, or it was replaced just now. */
    static @Nullable FollowedFile open(Path path) throws IOException {
        try {
            BasicFileAttributes before = Files.readAttributes(path, BasicFileAttributes.class);
            if (!before.isRegularFile()) {
                throw new IOException("Cannot follow %s: it is not a regular file. Name one.".formatted(path));
            }
            FollowedFile file = new FollowedFile(path, identityOf(before), Files.newByteChannel(path));
            if (file.isAt(path)) {
                return file;
            }
            file.close();
            return null;
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    String identity() {
        return identity;
    }

    long mark() {
        return mark;
    }

    int checksum() {
        return checksum;
    }

    long size() throws IOException {
        return channel.size();
    }

    boolean wasCut() {
        return cut;
    }

    /** Takes over an earlier reading's mark, if this file bears it out. */
    boolean adopt(long earlierMark, int earlierChecksum) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(MARK_BYTES, earlierMark));
        readAt(earlierMark - bytes.capacity(), bytes);
        if (bytes.hasRemaining() || checksumBefore(bytes.array(), bytes.capacity()) != earlierChecksum) {
            return false;
        }
        mark = earlierMark;
        checksum = earlierChecksum;
        return true;
    }

    /** Ends the file once another has its name and some bytes, which shows that the writer has moved on. */
    boolean finishIfSucceededAt(Path name) throws IOException {
        try {
            if (finished || isAt(name) || Files.size(name) == 0) {
                return false;
            }
        } catch (NoSuchFileException e) {
            return false;
        }
        finished = true;
        return true;
    }

    /** The half line that was last seen at the end. */
    byte[] unfinishedLine() {
        return lines == null ? new byte[0] : lines.unfinished();
    }

    /** The first stream is the reader's. Any other is for looking ahead, and ends where that one would starve. */
    Input input() {
        lines = null;
        return new Input.OfLive(path.toString(), true, () -> {
            Lines stream = new Lines(lines == null);
            lines = lines == null ? stream : lines;
            return stream;
        });
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private boolean isAt(Path name) throws IOException {
        return Files.exists(name)
                && identityOf(Files.readAttributes(name, BasicFileAttributes.class))
                        .equals(identity);
    }

    private static String identityOf(BasicFileAttributes file) {
        return Objects.requireNonNullElse(file.fileKey(), file.creationTime()).toString();
    }

    private void readAt(long place, ByteBuffer target) throws IOException {
        channel.position(place);
        for (int read = 1; read > 0 && target.hasRemaining(); ) {
            read = channel.read(target);
        }
    }

    private int checksumBefore(byte[] bytes, int end) {
        crc.reset();
        crc.update(bytes, Math.max(0, end - MARK_BYTES), Math.min(end, MARK_BYTES));
        return (int) crc.getValue();
    }

    private final class Lines extends BlockInput {
        private final boolean follows;
        private final ByteBuffer block = ByteBuffer.allocate(MARK_BYTES + BLOCK_BYTES);
        /** The place in the file of the next byte to give. */
        private long place;

        private int next;
        private int whole;
        private final ByteBuffer half = ByteBuffer.allocate(BLOCK_BYTES);

        Lines(boolean follows) {
            this.follows = follows;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            if (next == whole && !fill()) {
                if (cut || (follows && !finished)) {
                    throw starved;
                }
                return -1;
            }
            int count = Math.min(length, whole - next);
            System.arraycopy(block.array(), next, target, offset, count);
            next += count;
            place += count;
            return count;
        }

        /** Seeks, but only among the bytes that the mark vouches for. */
        @Override
        public long skip(long bytes) {
            long count = Math.max(0, Math.min(bytes, mark - place));
            place += count;
            next = whole;
            return count;
        }

        byte[] unfinished() {
            return Arrays.copyOf(half.array(), half.position());
        }

        private boolean fill() throws IOException {
            int overlap = (int) Math.min(MARK_BYTES, place);
            byte[] bytes = block.array();
            // Before the mark, a block stops there, so that the next one is checked.
            readAt(
                    place - overlap,
                    block.clear()
                            .limit(overlap + (int) (place < mark ? Math.min(BLOCK_BYTES, mark - place) : BLOCK_BYTES)));
            int end = block.position();
            cut |= place < mark
                    ? block.hasRemaining()
                    : end < overlap || (place == mark && checksumBefore(bytes, overlap) != checksum);
            if (cut) {
                return false;
            }
            if (place == 0 && end > 1 && bytes[0] == 0x1F && bytes[1] == (byte) 0x8B) {
                throw new IOException("it is gzipped, and so cannot be followed. Read it when it is whole.");
            }
            next = overlap;
            whole = LineEnds.last(bytes, overlap, end);
            if ((finished && follows) || (whole == overlap && !block.hasRemaining())) {
                whole = end;
            }
            half.clear().put(bytes, whole, end - whole);
            if (follows && place + whole - overlap > mark) {
                mark = place + whole - overlap;
                checksum = checksumBefore(bytes, whole);
            }
            return next < whole;
        }
    }
}
