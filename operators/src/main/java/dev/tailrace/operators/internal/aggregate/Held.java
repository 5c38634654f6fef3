package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.math.Floats;

/**
 * One value of any type, held in words of state.
 *
 * @param slot its slot of {@link KeptTexts}, if it is a text
 */
record Held(Cell.Form form, int slot) {
    int words() {
        return form == Cell.Form.WIDE ? 2 : 1;
    }

    void put(long[] state, int at, long value, Registers registers, KeptTexts kept) {
        if (form == Cell.Form.WIDE) {
            state[at + 1] = registers.high;
        }
        state[at] = form == Cell.Form.TEXT ? kept.keep(slot, value, registers) : value;
    }

    long get(long[] state, int at, Registers registers, KeptTexts kept) {
        if (form == Cell.Form.WIDE) {
            registers.high = state[at + 1];
        }
        return form == Cell.Form.TEXT ? kept.recall(slot, state[at], registers) : state[at];
    }

    /** Orders a new value against the one that is held. */
    int compare(long value, long[] state, int at, Registers registers, KeptTexts kept) {
        if (form == Cell.Form.WIDE) {
            return Decimals.compare(registers.high, value, state[at + 1], state[at]);
        }
        if (form == Cell.Form.TEXT) {
            return Texts.compare(value, registers.texts, get(state, at, registers, kept), registers.texts);
        }
        return form == Cell.Form.FLOAT ? Floats.compare(value, state[at]) : Long.compare(value, state[at]);
    }
}
