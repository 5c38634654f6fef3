package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.math.FloatLedger;
import dev.tailrace.operators.internal.math.Floats;
import dev.tailrace.operators.internal.math.LongTotals;
import dev.tailrace.operators.internal.math.Totals;
import java.math.BigDecimal;

/**
 * The spread of numbers from totals with no rounding: a count, the sum, and the sum of squares. Nothing is lost when
 * the two cancel, or when a value is taken back.
 *
 * @param form how the values come
 * @param unit what the result is divided by, to undo the scale of a decimal
 * @param scratch room for the difference of the totals
 */
record ExactVariance(Spread spread, Cell.Form form, double unit, Side<long[]> scratch) implements Fold {
    static ExactVariance of(Binding binding, Spread spread) {
        DataType type = binding.call().operand(0).type();
        Cell.Form form = Held.formOf(type);
        double unit = BigDecimal.TEN.pow(type.scale() * (spread.root() ? 1 : 2)).doubleValue();
        return new ExactVariance(
                spread, form, unit, binding.side(long[].class, tables -> new long[squaresWords(form) + 1]));
    }

    @Override
    public int words() {
        return squaresOffset() + squaresWords(form);
    }

    @Override
    public void add(long[] state, int at, long value, long eventTime, Registers registers, Group group) {
        state[at]++;
        addTerms(state, at, value, registers, 1);
    }

    @Override
    public boolean retract(long[] state, int at, long value, Registers registers, Group group) {
        if (form == Cell.Form.FLOAT && !FloatLedger.mayHold(state, at + 1, Floats.value(value))) {
            return false;
        }
        state[at]--;
        addTerms(state, at, value, registers, -1);
        return true;
    }

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {
        state[at] += from[fromAt];
        if (form == Cell.Form.FLOAT) {
            FloatLedger.merge(state, at + 1, from, fromAt + 1);
        } else {
            Totals.addTotal(state, at + 1, from, fromAt + 1, sumWords());
        }
        Totals.addTotal(state, at + squaresOffset(), from, fromAt + squaresOffset(), squaresWords(form));
    }

    @Override
    public boolean hasResult(long[] state, int at) {
        return spread.isDefinedFor(state[at]);
    }

    @Override
    public long result(long[] state, int at, Registers registers, Group group) {
        boolean floats = form == Cell.Form.FLOAT;
        if (floats && !FloatLedger.allFinite(state, at + 1)) {
            return Floats.word(Double.NaN);
        }
        long count = state[at];
        long[] difference = scratch.of(group);
        LongTotals.spread(state, at + 1, sumWords(), at + squaresOffset(), count, difference);
        int excess = LongTotals.excessBits(difference, 0, difference.length);
        // It is negative only if a value was taken back that had never been added.
        long leading = Math.max(0, LongTotals.leadingBits(difference, 0, difference.length, excess));
        int exponent = excess + (floats ? 2 * FloatLedger.UNIT_EXPONENT : 0);
        return Floats.word(spread.of((double) leading / (double) count, exponent, count) / unit);
    }

    private void addTerms(long[] state, int at, long value, Registers registers, int times) {
        int squaresAt = at + squaresOffset();
        if (form == Cell.Form.FLOAT) {
            FloatLedger.add(state, at + 1, Floats.value(value), times);
            FloatLedger.addSquare(state, squaresAt, Floats.value(value), times);
            return;
        }
        long high = form == Cell.Form.WIDE ? registers.high : value >> 63;
        if (times < 0) {
            Totals.invert(state, at + 1, words() - 1);
        }
        Totals.add(state, at + 1, sumWords(), high, value);
        if (form == Cell.Form.WIDE) {
            Totals.addProduct(state, squaresAt, squaresWords(form), high, value, high, value);
        } else {
            Totals.addProduct(state, squaresAt, squaresWords(form), value, value);
        }
        if (times < 0) {
            Totals.invert(state, at + 1, words() - 1);
        }
    }

    private int sumWords() {
        return form == Cell.Form.FLOAT ? FloatLedger.SUM_WORDS : form == Cell.Form.WIDE ? 3 : 2;
    }

    private int squaresOffset() {
        return 1 + (form == Cell.Form.FLOAT ? FloatLedger.WORDS : sumWords());
    }

    private static int squaresWords(Cell.Form form) {
        return form == Cell.Form.FLOAT ? FloatLedger.SQUARES_WORDS : form == Cell.Form.WIDE ? 5 : 3;
    }
}
