package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.expr.Types;
import dev.tailrace.operators.internal.math.Floats;
import org.jspecify.annotations.Nullable;

/**
 * One value of any type, held in words of state.
 *
 * @param texts where it goes if it is a long text; null for other types
 */
record Held(Cell.Form form, @Nullable Side<KeptText> texts) {
    static Held of(Binding binding) {
        DataType type = binding.call().operand(0).type();
        return new Held(formOf(type), Types.isText(type) ? binding.side(KeptText.class, KeptText::new) : null);
    }

    static Cell.Form formOf(DataType type) {
        if (Types.isText(type)) {
            return Cell.Form.TEXT;
        }
        return Types.isWide(type) ? Cell.Form.WIDE : Types.isFloat(type) ? Cell.Form.FLOAT : Cell.Form.WORD;
    }

    int words() {
        return form == Cell.Form.WIDE ? 2 : 1;
    }

    boolean isOneWord() {
        return form == Cell.Form.WORD || form == Cell.Form.FLOAT;
    }

    void put(long[] state, int at, long value, Registers registers, Group group) {
        if (form == Cell.Form.WIDE) {
            state[at + 1] = registers.high;
        }
        state[at] = texts != null ? texts.of(group).keep(value, registers, group) : value;
    }

    long get(long[] state, int at, Registers registers, Group group) {
        if (form == Cell.Form.WIDE) {
            registers.high = state[at + 1];
        }
        return texts != null ? texts.of(group).recall(state[at], registers, group) : state[at];
    }

    void clear(Group group) {
        if (texts != null) {
            texts.of(group).clear(group);
        }
    }

    /** Orders a new value against the one that is held. */
    int compare(long value, long[] state, int at, Registers registers, Group group) {
        if (form == Cell.Form.WIDE) {
            return Decimals.compare(registers.high, value, state[at + 1], state[at]);
        }
        if (form == Cell.Form.TEXT) {
            return Texts.compare(value, registers.texts, get(state, at, registers, group), registers.texts);
        }
        return form == Cell.Form.FLOAT ? Floats.compare(value, state[at]) : Long.compare(value, state[at]);
    }
}
