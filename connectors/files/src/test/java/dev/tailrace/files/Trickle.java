package dev.tailrace.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Random;

/** A pipe whose writer gives these pieces, one for each read. */
final class Trickle extends BlockInput {
    private final Deque<ByteBuffer> pieces = new ArrayDeque<>();
    private boolean closed;

    static Trickle inRandomPieces(byte[] bytes, Random random) {
        Trickle pipe = new Trickle();
        int at = 0;
        while (at < bytes.length) {
            int end = Math.min(bytes.length, at + 1 + random.nextInt(random.nextBoolean() ? 4 : 400));
            pipe.write(Arrays.copyOfRange(bytes, at, end));
            at = end;
        }
        pipe.end();
        return pipe;
    }

    void write(byte[] piece) {
        pieces.add(ByteBuffer.wrap(piece));
    }

    void end() {
        closed = true;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        if (pieces.isEmpty()) {
            assertThat(closed)
                    .as("the source waits for bytes that it does not need")
                    .isTrue();
            return -1;
        }
        int count = Math.min(length, pieces.peek().remaining());
        pieces.peek().get(target, offset, count);
        pieces.removeIf(piece -> !piece.hasRemaining());
        return count;
    }
}
