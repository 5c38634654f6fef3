package dev.tailrace.core.internal.state;

import dev.tailrace.core.internal.words.Hashes;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import java.util.Arrays;

/**
 * The entries that one change has touched, so that their results can leave at its end. They come out by key group, and
 * within one in the order they were added: the order in which {@code OperatorContext.firing} must announce them.
 */
public final class ChangedKeys {
    private final int[] first = new int[Hashes.KEY_GROUPS];
    private final int[] last = new int[Hashes.KEY_GROUPS];
    private final long[] occupied = new long[Hashes.KEY_GROUPS / 64];

    // Linked lists, whose nodes count from 1.
    private long[] values = new long[16];
    private int[] next = new int[16];
    private int nodes;
    private int keyGroup;
    private long value;

    public void add(WordBuffer key, long anyValue) {
        if (++nodes == values.length) {
            values = Arrays.copyOf(values, 2 * nodes);
            next = Arrays.copyOf(next, 2 * nodes);
        }
        values[nodes] = anyValue;
        next[nodes] = 0;
        int group = Hashes.keyGroup(Words.array(key), Words.base(key), Words.length(key));
        if (first[group] == 0) {
            first[group] = nodes;
            occupied[group / 64] |= 1L << group;
        } else {
            next[last[group]] = nodes;
        }
        last[group] = nodes;
    }

    /** Takes out the next entry, for {@link #value} and {@link #keyGroup} to show. Returns false if none is left. */
    public boolean next() {
        for (int i = 0; i < occupied.length; i++) {
            if (occupied[i] != 0) {
                keyGroup = 64 * i + Long.numberOfTrailingZeros(occupied[i]);
                value = values[first[keyGroup]];
                first[keyGroup] = next[first[keyGroup]];
                if (first[keyGroup] == 0) {
                    occupied[i] &= ~(1L << keyGroup);
                }
                return true;
            }
        }
        nodes = 0;
        return false;
    }

    public long value() {
        return value;
    }

    public int keyGroup() {
        return keyGroup;
    }
}
