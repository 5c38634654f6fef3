package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.words.WordBuffer;

/** Records the input log. Each entry is a frame, and is recorded before anything acts on it. */
public interface Journal {
    /** Says what a channel of later entries stands for. */
    void define(Input input);

    void define(Lane lane);

    void append(long entry, int type, int channel, long word);

    void append(long entry, int type, int channel, WordBuffer body);

    /** No more entries are at hand. */
    void flush();
}
