package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Cells;
import dev.tailrace.operators.internal.expr.Evaluator;
import dev.tailrace.operators.internal.expr.Failures;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.expr.Types;
import java.util.Arrays;

/**
 * The template for the average price, weighted by quantity, of the rows that have both. If rows may be taken back, a
 * count of them follows the totals.
 */
final class Vwap implements Accumulator {
    private final Evaluator price;
    private final boolean priceNullable;
    private final boolean priceWide;
    private final Evaluator quantity;
    private final boolean quantityNullable;
    private final boolean quantityWide;
    private final WeightedTotals totals;
    private final boolean counted;
    private final int offset;
    private final int countOffset;
    private final Cell cell;
    private final String label;

    Vwap(Bound price, Bound quantity, WeightedTotals totals, boolean counted, Place place) {
        this.price = price.evaluator();
        this.priceNullable = price.type().isNullable();
        this.priceWide = Types.isWide(price.type());
        this.quantity = quantity.evaluator();
        this.quantityNullable = quantity.type().isNullable();
        this.quantityWide = Types.isWide(quantity.type());
        this.totals = totals;
        this.counted = counted;
        this.offset = place.offset();
        this.countOffset = offset + totals.words();
        this.cell = place.cell();
        this.label = place.label();
    }

    @Override
    public void open(long[] state, int at) {}

    @Override
    public void add(long[] state, int at, Row row, Registers registers, Group group) {
        long priceLow = price.evaluate(row, registers);
        if (priceNullable && registers.isNull) {
            return;
        }
        long priceHigh = priceWide ? registers.high : priceLow >> 63;
        long quantityLow = quantity.evaluate(row, registers);
        if (quantityNullable && registers.isNull) {
            return;
        }
        long quantityHigh = quantityWide ? registers.high : quantityLow >> 63;
        totals.add(state, at + offset, priceHigh, priceLow, quantityHigh, quantityLow);
        if (counted) {
            state[at + countOffset]++;
        }
    }

    @Override
    public void retract(long[] state, int at, Row row, Registers registers, Group group) {
        long priceLow = price.evaluate(row, registers);
        if ((priceNullable && registers.isNull) || state[at + countOffset] == 0) {
            return;
        }
        long priceHigh = priceWide ? registers.high : priceLow >> 63;
        long quantityLow = quantity.evaluate(row, registers);
        if (quantityNullable && registers.isNull) {
            return;
        }
        long quantityHigh = quantityWide ? registers.high : quantityLow >> 63;
        if (totals.retract(state, at + offset, priceHigh, priceLow, quantityHigh, quantityLow)
                && --state[at + countOffset] == 0) {
            Arrays.fill(state, at + offset, at + countOffset, 0);
        }
    }

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {
        totals.merge(state, at + offset, from, fromAt + offset);
        if (counted) {
            state[at + countOffset] += from[fromAt + countOffset];
        }
    }

    @Override
    public void write(long[] state, int at, Registers registers, Group group, Row output) {
        if (!totals.hasVolume(state, at + offset)) {
            cell.setNull(output);
            return;
        }
        try {
            Cells.store(totals.average(state, at + offset, registers), registers, cell, output);
        } catch (ArithmeticException e) {
            throw Failures.named(label, e);
        }
    }

    @Override
    public void clear(long[] state, int at, Group group) {}
}
