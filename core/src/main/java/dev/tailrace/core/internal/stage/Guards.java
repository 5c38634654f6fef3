package dev.tailrace.core.internal.stage;

import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What checkpoints add to the way of a row. A job that has neither pays nothing.
 *
 * @param awaitDurable returns once the journal is on disk up to an entry; it is called before each result leaves
 * @param diversions the rows to leave out
 */
public record Guards(
        @Nullable LongConsumer awaitDurable, @Nullable Diversions diversions) {
    public static final Guards NONE = new Guards(null, null);
}
