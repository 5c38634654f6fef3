package dev.tailrace.core.internal.ring;

import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;

/** The writing end of a queue of frames. One thread at a time. */
public interface FrameWriter {
    /** Makes room for a frame, waiting if it must, and writes its header. Returns where it starts in {@link #words}. */
    int claim(long header);

    /** The array of the frame claimed last. */
    long[] words();

    /** Shows the reader all the frames claimed so far. */
    void publish();

    /** Claims and fills a frame whose body is one word. */
    default void putWord(int type, int channel, long word) {
        int at = claim(Frames.header(type, channel, 0, 2));
        words()[at + 1] = word;
    }

    /** Claims and fills a frame whose body is a row. */
    default void putRow(int type, int channel, WordBuffer row) {
        int at = claim(Frames.header(type, channel, Words.kindCode(row), 1 + Words.length(row)));
        Words.copyTo(row, words(), at + 1);
    }
}
