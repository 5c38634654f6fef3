package dev.tailrace.core.row;

import dev.tailrace.core.internal.words.Utf8;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import org.jspecify.annotations.Nullable;

/** A string encoded once, for values that are set or compared again and again. Immutable. */
public final class Symbol {
    final WordBuffer home = Words.newBuffer();
    final long text;
    private final String value;

    private Symbol(String value) {
        this.value = value;
        this.text = Utf8.encode(value, home);
    }

    public static Symbol of(String value) {
        return new Symbol(value);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Symbol that && value.equals(that.value);
    }

    @Override
    public int hashCode() {
        return value.hashCode();
    }

    @Override
    public String toString() {
        return value;
    }
}
