package dev.tailrace.feeds;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Opens a file, and unpacks it if it begins as gzip does. */
final class FeedFile {
    private FeedFile() {}

    static ByteWindow open(Path file) throws IOException {
        SeekableByteChannel channel = Files.newByteChannel(file);
        try {
            PushbackInputStream in = new PushbackInputStream(Channels.newInputStream(channel), 2);
            byte[] magic = in.readNBytes(2);
            in.unread(magic);
            boolean packed = magic.length == 2 && BigEndian.u16(magic, 0) == 0x1F8B;
            return new ByteWindow(packed ? new WholeGzip(in, channel, file) : in);
        } catch (IOException e) {
            channel.close();
            throw new IOException("Cannot read %s: %s".formatted(file, e), e);
        }
    }

    /** The JDK takes a damaged header between two members for a clean end, so this checks that the file ends too. */
    private static final class WholeGzip extends GZIPInputStream {
        private static final int TRAILER_BYTES = 8;
        private final SeekableByteChannel channel;
        private final Path file;
        private long filledTo;

        WholeGzip(InputStream in, SeekableByteChannel channel, Path file) throws IOException {
            super(in, 1 << 16);
            this.channel = channel;
            this.file = file;
        }

        @Override
        protected void fill() throws IOException {
            super.fill();
            filledTo = channel.position();
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            try {
                int read = super.read(target, offset, length);
                if (read < 0 && filledTo - inf.getRemaining() + TRAILER_BYTES != channel.size()) {
                    throw new ZipException("Bytes follow the last whole member.");
                }
                return read;
            } catch (EOFException | ZipException e) {
                throw new IOException(
                        "Cannot read %s: its gzip data is cut short or damaged. Fetch the file again.".formatted(file),
                        e);
            }
        }
    }
}
