package dev.tailrace.files;

import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * Writes gzip (RFC 1952), and ends a member at each flush. So the file is whole after every flush, and may be cut
 * there and continued. Closing it leaves the stream beneath open.
 */
final class GzipMembers extends OutputStream {
    /** Deflate, with no name, time or operating system. */
    private final byte[] header = {0x1F, (byte) 0x8B, 8, 0, 0, 0, 0, 0, 0, (byte) 0xFF};

    private final OutputStream out;
    private final Deflater deflater;
    private final CRC32 checksum = new CRC32();
    private final byte[] block = new byte[1 << 14];
    private boolean inMember;

    GzipMembers(OutputStream out, int level) {
        this.out = out;
        deflater = new Deflater(level, true);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
        if (!inMember) {
            out.write(header);
            inMember = true;
        }
        checksum.update(bytes, offset, count);
        deflater.setInput(bytes, offset, count);
        while (!deflater.needsInput()) {
            out.write(block, 0, deflater.deflate(block));
        }
    }

    @Override
    public void flush() throws IOException {
        if (inMember) {
            deflater.finish();
            while (!deflater.finished()) {
                out.write(block, 0, deflater.deflate(block));
            }
            long trailer = (deflater.getBytesRead() << Integer.SIZE) | checksum.getValue();
            for (int i = 0; i < Long.BYTES; i++) {
                block[i] = (byte) (trailer >> (Byte.SIZE * i));
            }
            out.write(block, 0, Long.BYTES);
            deflater.reset();
            checksum.reset();
            inMember = false;
        }
        out.flush();
    }

    @Override
    public void close() {
        deflater.end();
    }
}
