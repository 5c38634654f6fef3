package dev.tailrace.core.internal.settings;

/** Lets a public options class carry settings that users do not see; the engine gets them from {@link Holders}. */
public abstract class Holder<T> {
    final T settings;

    protected Holder(T settings) {
        this.settings = settings;
    }
}
