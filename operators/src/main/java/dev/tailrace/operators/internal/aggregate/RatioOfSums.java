package dev.tailrace.operators.internal.aggregate;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.expr.Types;
import dev.tailrace.operators.internal.math.Totals;
import dev.tailrace.operators.internal.scalar.Range;

/** One exact sum over another, or NULL if that is zero: a weighted average whose products have been taken already. */
public final class RatioOfSums implements AggregateFunction {
    @Override
    public String label() {
        return "ratioOfSums";
    }

    @Override
    public boolean divides() {
        return true;
    }

    @Override
    public Recipe bind(Binding binding) {
        Call call = binding.call();
        call.require(Types::isExact, "exact numbers", "Cast the trades' prices and quantities to decimals.");
        Bound dividend = call.operand(0);
        Bound divisor = call.operand(1);
        ResultScale result = requireNonNull(binding.scale());
        DataType type = DataType.decimal(Decimals.WIDE_DIGITS, result.scale());
        int shift = result.scale() + divisor.type().scale() - dividend.type().scale();
        Sums sums = new Sums(new Quotient(Range.of(type), shift, result.mode()));
        boolean retracts = binding.demands().retracts();
        return new Recipe(
                type.nullable(),
                sums.words() + (retracts ? 1 : 0),
                place -> Recipes.specialize(Vwap.class, dividend, divisor, sums, retracts, place));
    }

    private record Sums(Quotient quotient) implements WeightedTotals {
        private static final int WORDS = 3;

        @Override
        public int words() {
            return 2 * WORDS;
        }

        @Override
        public void add(long[] state, int at, long priceHigh, long price, long quantityHigh, long quantity) {
            Totals.add(state, at, WORDS, priceHigh, price);
            Totals.add(state, at + WORDS, WORDS, quantityHigh, quantity);
        }

        @Override
        public boolean retract(long[] state, int at, long priceHigh, long price, long quantityHigh, long quantity) {
            Totals.subtract(state, at, WORDS, priceHigh, price);
            Totals.subtract(state, at + WORDS, WORDS, quantityHigh, quantity);
            return true;
        }

        @Override
        public void merge(long[] state, int at, long[] from, int fromAt) {
            Totals.addTotal(state, at, from, fromAt, WORDS);
            Totals.addTotal(state, at + WORDS, from, fromAt + WORDS, WORDS);
        }

        @Override
        public boolean hasVolume(long[] state, int at) {
            return !Totals.isZero(state, at + WORDS, WORDS);
        }

        @Override
        public long average(long[] state, int at, Registers registers) {
            return quotient.of(state, at, WORDS, WORDS, registers);
        }
    }
}
