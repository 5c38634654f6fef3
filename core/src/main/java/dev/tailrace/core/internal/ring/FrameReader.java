package dev.tailrace.core.internal.ring;

import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;

/** The reading end of a queue of frames. One thread at a time. */
public interface FrameReader {
    int NONE = -1;

    /** Whether there is a frame. If so it is the current one until {@link #advance}. */
    boolean hasFrame();

    /** The array of the current frame. */
    long[] words();

    /** Where the current frame starts. */
    int at();

    void advance();

    /** Where the frame after the one at {@code frame} starts, if it is already in the current frame's array; or {@link #NONE}. */
    int following(int frame);

    /** Gives the writer back the room of the frames passed so far. */
    void release();

    default long header() {
        return words()[at()];
    }

    /** Word {@code index} of the current frame, where the header is word 0. */
    default long word(int index) {
        return words()[at() + index];
    }

    /** Points a view at the part of the current frame that starts at word {@code index}. */
    default void show(int index, WordBuffer view) {
        long header = header();
        Words.point(view, words(), at() + index, Frames.length(header) - index);
        Words.setKindCode(view, Frames.kind(header));
    }
}
