package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.math.Totals;

/**
 * Weighted totals of integers or decimals. Each is a word longer than its terms, so that no input overflows it.
 *
 * @param wide whether the prices or the quantities have two words
 */
record ExactTotals(boolean wide, Quotient quotient) implements WeightedTotals {
    @Override
    public int words() {
        return notionalWords() + volumeWords();
    }

    @Override
    public void add(long[] state, int at, long priceHigh, long price, long quantityHigh, long quantity) {
        if (wide) {
            Totals.addProduct(state, at, notionalWords(), priceHigh, price, quantityHigh, quantity);
        } else {
            Totals.addProduct(state, at, notionalWords(), price, quantity);
        }
        Totals.add(state, at + notionalWords(), volumeWords(), quantityHigh, quantity);
    }

    @Override
    public boolean retract(long[] state, int at, long priceHigh, long price, long quantityHigh, long quantity) {
        Totals.invert(state, at, words());
        add(state, at, priceHigh, price, quantityHigh, quantity);
        Totals.invert(state, at, words());
        return true;
    }

    @Override
    public void merge(long[] state, int at, long[] from, int fromAt) {
        Totals.addTotal(state, at, from, fromAt, notionalWords());
        Totals.addTotal(state, at + notionalWords(), from, fromAt + notionalWords(), volumeWords());
    }

    @Override
    public boolean hasVolume(long[] state, int at) {
        return !Totals.isZero(state, at + notionalWords(), volumeWords());
    }

    @Override
    public long average(long[] state, int at, Registers registers) {
        return quotient.of(state, at, notionalWords(), volumeWords(), registers);
    }

    private int notionalWords() {
        return wide ? 5 : 3;
    }

    private int volumeWords() {
        return wide ? 3 : 2;
    }
}
