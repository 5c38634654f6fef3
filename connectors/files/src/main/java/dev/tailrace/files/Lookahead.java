package dev.tailrace.files;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * Lets the start of a stream be read several times, even that of a pipe. It takes from the stream only as far as some
 * reader has asked, so it never waits for bytes that nobody needs yet.
 */
final class Lookahead {
    private static final int READ_BYTES = 1 << 16;

    private final InputStream in;
    private final int limit;
    private byte[] head = new byte[0];
    private int size;
    private boolean ended;

    Lookahead(InputStream in, int limit) {
        this.in = in;
        this.limit = limit;
    }

    /** The unsigned byte at this place, or -1 past the end of the stream or the limit. */
    int byteAt(int index) throws IOException {
        return reach(index) ? head[index] & 0xFF : -1;
    }

    boolean startsWith(int... bytes) throws IOException {
        for (int i = 0; i < bytes.length; i++) {
            if (byteAt(i) != bytes[i]) {
                return false;
            }
        }
        return true;
    }

    /** Reads from the start, and ends at the limit. */
    InputStream preview() {
        return new Replay(0, false);
    }

    /** Reads from this place to the end of the stream. Nothing else may be read afterwards. */
    InputStream from(int offset) {
        return new Replay(offset, true);
    }

    private boolean reach(int index) throws IOException {
        while (index >= size && size < limit && !ended) {
            if (size == head.length) {
                head = Arrays.copyOf(head, Math.min(limit, Math.max(READ_BYTES, size * 2)));
            }
            int read = in.read(head, size, head.length - size);
            ended = read < 0;
            size += Math.max(read, 0);
        }
        return index < size;
    }

    private final class Replay extends BlockInput {
        private final boolean toTheEnd;
        private int position;

        Replay(int position, boolean toTheEnd) {
            this.position = position;
            this.toTheEnd = toTheEnd;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            if (position == size && toTheEnd) {
                return ended ? -1 : in.read(target, offset, length);
            }
            if (!reach(position)) {
                return -1;
            }
            int count = Math.min(length, size - position);
            System.arraycopy(head, position, target, offset, count);
            position += count;
            return count;
        }

        @Override
        public long skip(long bytes) throws IOException {
            return position == size && toTheEnd && !ended ? in.skip(bytes) : super.skip(bytes);
        }
    }
}
