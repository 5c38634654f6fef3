package dev.tailrace.core.internal.settings;

/** Opens a {@link Holder}. It is a class of its own so that the holder's subclasses inherit no public method. */
public final class Holders {
    private Holders() {}

    public static <T> T settings(Holder<T> holder) {
        return holder.settings;
    }
}
