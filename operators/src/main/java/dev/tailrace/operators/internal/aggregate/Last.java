package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.math.Masks;

/**
 * The latest value, and of several at one time the last to arrive: its time, then the value.
 *
 * @param timed whether rows have an event time; if not, they all tie
 */
record Last(boolean timed, Held held) implements Fold {
    private static final long NONE_YET = Long.MIN_VALUE;

    @Override
    public int words() {
        return 1 + held.words();
    }

    @Override
    public void open(long[] state, int at) {
        state[at] = NONE_YET;
    }

    @Override
    public void add(long[] state, int at, long value, long eventTime, Registers registers, Group group) {
        // The first nanosecond of 1677 counts as the one after it, which saves every group a word.
        take(state, at, value, timed ? Math.max(eventTime, NONE_YET + 1) : 0, registers, group);
    }

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {
        if (from[fromAt] != NONE_YET) {
            take(state, at, result(from, fromAt, registers, fromGroup), from[fromAt], registers, group);
        }
    }

    @Override
    public void clear(long[] state, int at, Group group) {
        held.clear(group);
    }

    @Override
    public long result(long[] state, int at, Registers registers, Group group) {
        return held.get(state, at + 1, registers, group);
    }

    private void take(long[] state, int at, long value, long time, Registers registers, Group group) {
        // On a feed that is slightly out of order, a branch on this is often mispredicted.
        long older = Masks.less(time, state[at]);
        state[at] = Masks.choose(older, state[at], time);
        if (held.isOneWord()) {
            state[at + 1] = Masks.choose(older, state[at + 1], value);
        } else if (older == 0) {
            held.put(state, at + 1, value, registers, group);
        }
    }
}
