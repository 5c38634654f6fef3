package dev.tailrace.feeds;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** The datagrams of a session in a file, each after its two-byte length. It is read to its end, and then appended to. */
final class PacketLog implements Closeable {
    private final Path file;
    private final FileChannel out;
    private final ByteWindow in;
    private final FilePosition position;
    private boolean read;

    PacketLog(Path file, FilePosition position) throws IOException {
        this.file = file;
        this.position = position;
        out = FileChannel.open(file, CREATE, WRITE);
        try {
            in = new ByteWindow(Files.newInputStream(file));
        } catch (IOException e) {
            out.close();
            throw e;
        }
    }

    /** Decodes the packets whose rows the job already has. */
    void catchUp(MoldDecoder decoder) throws IOException {
        if (out.tryLock() == null) {
            throw new IOException("Another job is recording to %s. Give each job its own file.".formatted(file));
        }
        if (!position.flag() && out.size() > 0) {
            throw new IOException(
                    "%s is not empty, but this job is new. Give it a new file to record to.".formatted(file));
        }
        boolean more = true;
        while (more && in.offset() < position.offset()) {
            more = next(decoder);
        }
        position.checkReached(in, file);
    }

    /** Decodes one packet that was recorded before the restart, and returns false if there are no more. */
    boolean replay(MoldDecoder decoder) throws IOException {
        if (read) {
            return false;
        }
        if (next(decoder)) {
            position.save(in.offset(), in.checksum());
            return true;
        }
        // A packet that a crash cut short was never decoded.
        out.truncate(in.offset()).position(in.offset());
        read = true;
        return false;
    }

    /** Appends the buffer, which holds one packet after its length. */
    void append(ByteBuffer block) throws IOException {
        in.pass(block);
        block.rewind();
        while (block.hasRemaining()) {
            out.write(block);
        }
        position.save(in.offset(), in.checksum());
    }

    private boolean next(MoldDecoder decoder) throws IOException {
        int length = in.blockLength();
        if (length >= 0) {
            decoder.decode(in.bytes, in.start + 2, length);
            in.start += 2 + length;
        }
        return length >= 0;
    }

    @Override
    public void close() throws IOException {
        try (in) {
            out.close();
        }
    }
}
