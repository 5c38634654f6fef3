package dev.tailrace.core.internal.words;

/**
 * A run of words in an array, with the two facts that travel beside a row: its event time and its change kind.
 *
 * <p>This is the superclass of the public row types. It has no public member, so users see nothing of it; the engine
 * reaches it through {@link Words}.
 */
public class WordBuffer {
    protected final Layout layout;
    /** The words before the tail: a copy of the layout's, which every row is cut back to. */
    protected final int fixedWords;

    protected long[] words;
    protected int base;
    /** In words, the tail of long texts included. */
    protected int length;

    protected long eventTime;
    protected int kindCode;
    /** The fingerprint of the schema whose handles may read this row, or 0 once it may no longer be read. */
    protected long readableAs;
    /** Whether several threads may read it, so that reading must change nothing. */
    protected boolean shared;

    protected WordBuffer(Layout layout, long fingerprint) {
        this.layout = layout;
        this.fixedWords = layout.fixedWords();
        this.words = new long[layout.fixedWords()];
        this.length = layout.fixedWords();
        this.readableAs = fingerprint;
    }

    /** Throws if a column has no value yet. */
    protected void checkComplete() {}

    /** Counts every column as set, after the engine has filled the words. */
    protected void markComplete() {}

    /** Starts the next row in the same array. */
    protected void restart() {
        length = fixedWords;
    }
}
