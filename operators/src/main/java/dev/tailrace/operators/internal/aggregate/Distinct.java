package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Registers;
import org.jspecify.annotations.Nullable;

/**
 * Shows a fold of numbers each value only once: the number of distinct values, then the fold's words.
 *
 * @param fold null if that number is the result
 */
record Distinct(@Nullable Fold fold, Side<DistinctValues> side) implements Fold {
    @Override
    public int words() {
        return 1 + (fold == null ? 0 : fold.words());
    }

    @Override
    public void open(long[] state, int at) {
        if (fold != null) {
            fold.open(state, at + 1);
        }
    }

    @Override
    public void add(long[] state, int at, long value, long eventTime, Registers registers, Group group) {
        side.of(group).value.put(value, registers);
        addCopies(state, at, 1, registers, group);
    }

    @Override
    public boolean retract(long[] state, int at, long value, Registers registers, Group group) {
        DistinctValues values = side.of(group);
        values.value.put(value, registers);
        long copies = values.remove(group, state[at]);
        if (copies == 1) {
            state[at]--;
            return fold == null || fold.retract(state, at + 1, value, registers, group);
        }
        return copies > 0;
    }

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {
        for (long i = 0; i < from[fromAt]; i++) {
            addCopies(state, at, side.of(group).select(fromGroup, i), registers, group);
        }
    }

    @Override
    public void clear(long[] state, int at, Group group) {
        side.of(group).clear(group, state[at]);
    }

    @Override
    public boolean hasResult(long[] state, int at) {
        return fold == null || fold.hasResult(state, at + 1);
    }

    @Override
    public long result(long[] state, int at, Registers registers, Group group) {
        return fold == null ? state[at] : fold.result(state, at + 1, registers, group);
    }

    private void addCopies(long[] state, int at, long copies, Registers registers, Group group) {
        DistinctValues values = side.of(group);
        if (values.add(group, state[at], copies)) {
            state[at]++;
            if (fold != null) {
                fold.add(state, at + 1, values.value.get(registers), 0, registers, group);
            }
        }
    }
}
