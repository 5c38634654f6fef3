package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.math.Masks;

/**
 * The latest value, and of several at one time the last to arrive: its time, then the value.
 *
 * @param timed whether rows have an event time; if not, they all tie
 */
record Last(boolean timed, Held held) implements Fold {
    @Override
    public int words() {
        return 1 + held.words();
    }

    @Override
    public void open(long[] state, int at) {
        state[at] = Long.MIN_VALUE;
    }

    @Override
    public void add(long[] state, int at, long value, long eventTime, Registers registers, KeptTexts kept) {
        long time = timed ? eventTime : 0;
        // On a feed that is slightly out of order, a branch on this is often mispredicted.
        long older = Masks.less(time, state[at]);
        state[at] = Masks.choose(older, state[at], time);
        if (held.form() == Cell.Form.WORD || held.form() == Cell.Form.FLOAT) {
            state[at + 1] = Masks.choose(older, state[at + 1], value);
        } else if (older == 0) {
            held.put(state, at + 1, value, registers, kept);
        }
    }

    @Override
    public long result(long[] state, int at, Registers registers, KeptTexts kept) {
        return held.get(state, at + 1, registers, kept);
    }
}
