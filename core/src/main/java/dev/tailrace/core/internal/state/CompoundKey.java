package dev.tailrace.core.internal.state;

import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;

/**
 * A key that is longer than its operator's, for a table with {@link Table.Feature#COMPOUND_KEYS}: that of a map's entry,
 * say. Only the operator's part chooses the key group, so the entry moves between stages with the rest of that key's state.
 *
 * <pre>
 * | words in the operator's key | the operator's key | anything else |
 * </pre>
 */
public final class CompoundKey {
    private final WordBuffer words = Words.newBuffer();

    /** Starts again from an operator's key. */
    public CompoundKey of(WordBuffer key) {
        Words.resize(words, 0);
        return add(Words.length(key)).add(key);
    }

    public CompoundKey add(long word) {
        int end = Words.length(words);
        Words.resize(words, end + 1);
        Words.put(words, end, word);
        return this;
    }

    /** Adds all the words of a row. Equal rows have equal words only if they are canonical, as keys are. */
    public CompoundKey add(WordBuffer row) {
        int end = Words.length(words);
        Words.resize(words, end + Words.length(row));
        Words.copyTo(row, Words.array(words), end);
        return this;
    }

    /** Adds the length and the bytes of a text. */
    public CompoundKey addText(long text, WordBuffer home) {
        int length = Texts.length(text);
        add(length);
        for (int i = 0; i < Texts.wordsFor(length); i++) {
            add(Texts.word(text, home, i));
        }
        return this;
    }

    /** What to give the table. {@link Table#copyKey} may also fill it. */
    public WordBuffer words() {
        return words;
    }

    /** Where the words after the operator's key start. */
    public int restAt() {
        return 1 + (int) Words.get(words, 0);
    }

    /** Copies the operator's key into a buffer that owns its array. */
    public void copyOwner(WordBuffer key) {
        Words.resize(key, restAt() - 1);
        System.arraycopy(Words.array(words), 1, Words.array(key), 0, Words.length(key));
    }
}
