package dev.tailrace.core.internal.ring;

import java.util.Arrays;

/** A queue of frames within one thread. It grows to hold what is written between two times that it is read empty. */
public final class FrameBuffer implements FrameWriter, FrameReader {
    private static final int MAX_WORDS = 1 << 25;

    private long[] words = new long[256];
    private int start;
    private int end;

    @Override
    public int claim(long header) {
        int at = end;
        int newEnd = at + Frames.length(header);
        if (newEnd > words.length) {
            grow(newEnd);
        }
        words[at] = header;
        end = newEnd;
        return at;
    }

    @Override
    public void publish() {}

    @Override
    public boolean hasFrame() {
        return start < end;
    }

    @Override
    public long[] words() {
        return words;
    }

    @Override
    public int at() {
        return start;
    }

    @Override
    public void advance() {
        start += Frames.length(words[start]);
        if (start == end) {
            clear();
        }
    }

    @Override
    public int following(int frame) {
        int after = frame + Frames.length(words[frame]);
        return after < end ? after : NONE;
    }

    @Override
    public void release() {}

    /** Whether no frame follows the one at hand. */
    public boolean isLast() {
        return start + Frames.length(words[start]) == end;
    }

    /** The frames that have not been read. */
    public int count() {
        int count = 0;
        for (int at = start; at < end; at += Frames.length(words[at])) {
            count++;
        }
        return count;
    }

    public void clear() {
        start = 0;
        end = 0;
    }

    private void grow(int length) {
        if (length > MAX_WORDS) {
            throw new IllegalStateException("More than 256 MiB of rows were given in one step. Give fewer at a time.");
        }
        words = Arrays.copyOf(words, Math.max(length, Math.min(MAX_WORDS, words.length * 2)));
    }
}
