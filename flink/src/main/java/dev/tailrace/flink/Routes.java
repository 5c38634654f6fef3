package dev.tailrace.flink;

import dev.tailrace.core.internal.words.Hashes;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;

/** Flink hashes a key again to find its group. This gives it, for each of our groups, a number that it hashes to the same one. */
final class Routes implements KeySelector<Frame, Integer> {
    private static final long serialVersionUID = 1;

    private final Integer[] keys = new Integer[Hashes.KEY_GROUPS];

    Routes() {
        for (int key = 0, found = 0; found < keys.length; key++) {
            int group = KeyGroupRangeAssignment.assignToKeyGroup(key, keys.length);
            if (keys[group] == null) {
                keys[group] = key;
                found++;
            }
        }
    }

    @Override
    public Integer getKey(Frame frame) {
        return keys[frame.group()];
    }
}
