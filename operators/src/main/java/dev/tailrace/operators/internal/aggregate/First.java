package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.math.Masks;

/**
 * The earliest value, and of several at one time the first to arrive: its time, then the value.
 *
 * @param timed whether rows have an event time; if not, they all tie
 */
record First(boolean timed, Held held) implements Fold {
    private static final long NONE_YET = Long.MAX_VALUE;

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
        long time = timed ? eventTime : 0;
        if (time < state[at] || state[at] == NONE_YET) {
            // The last nanosecond of 2262 counts as the one before it, which saves every group a word.
            state[at] = Math.min(time, NONE_YET - 1);
            held.put(state, at + 1, value, registers, group);
        }
    }

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {
        long earlier = Masks.less(from[fromAt], state[at]);
        state[at] = Masks.choose(earlier, from[fromAt], state[at]);
        if (held.isOneWord()) {
            state[at + 1] = Masks.choose(earlier, from[fromAt + 1], state[at + 1]);
        } else if (earlier != 0) {
            held.put(state, at + 1, result(from, fromAt, registers, fromGroup), registers, group);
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
}
