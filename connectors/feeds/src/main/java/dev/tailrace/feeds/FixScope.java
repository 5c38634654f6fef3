package dev.tailrace.feeds;

import dev.tailrace.core.io.MalformedException;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Where the values of the wanted tags lie, in the part of a message before its group or in one entry. */
final class FixScope {
    private static final int ABSENT = -1;

    /** From a tag to its index in the other arrays. */
    private final int[] slots;

    private final int[] from;
    private final int[] to;

    FixScope(int[] tags) {
        slots = new int[IntStream.of(tags).max().orElse(0) + 1];
        Arrays.fill(slots, ABSENT);
        for (int i = 0; i < tags.length; i++) {
            slots[tags[i]] = i;
        }
        from = new int[tags.length];
        to = new int[tags.length];
    }

    void clear() {
        Arrays.fill(from, 0);
        Arrays.fill(to, 0);
    }

    void take(FixFields field) throws MalformedException {
        if (field.tag >= slots.length || slots[field.tag] == ABSENT) {
            return;
        }
        if (has(field.tag)) {
            throw new MalformedException(
                    "Tag %d comes twice for one row. If it is in a repeating group, name that with group(...)."
                            .formatted(field.tag));
        }
        from[slots[field.tag]] = field.from;
        to[slots[field.tag]] = field.to;
    }

    void copy(int tag, FixScope other) {
        from[slots[tag]] = other.from(tag);
        to[slots[tag]] = other.to(tag);
    }

    /** An empty value counts as none. */
    boolean has(int tag) {
        return to(tag) > from(tag);
    }

    int from(int tag) {
        return from[slots[tag]];
    }

    int to(int tag) {
        return to[slots[tag]];
    }
}
