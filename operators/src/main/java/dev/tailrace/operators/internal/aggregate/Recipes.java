package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Types;
import dev.tailrace.operators.internal.scalar.Numbers;
import dev.tailrace.operators.internal.scalar.Range;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Chooses the accumulator and result type of each built-in aggregate. */
final class Recipes {
    private Recipes() {}

    static Recipe count(Binding binding) {
        return new Recipe(
                DataType.INT64,
                1,
                place -> specialize(Count.class, binding.call().operand(0), place));
    }

    static Recipe sum(Binding binding) {
        Call call = binding.call();
        Numbers.require(call);
        DataType type = call.operand(0).type();
        // A sum of no rows is zero, so only a nullable argument gives NULL.
        boolean nullable = type.isNullable();
        if (Types.isFloat(type)) {
            return fold(binding, type, nullable, new FloatSum());
        }
        if (Types.isInteger(type)) {
            return fold(binding, DataType.INT64, nullable, new IntegerSum());
        }
        DataType total = DataType.decimal(Decimals.WIDE_DIGITS, type.scale());
        return fold(binding, total, nullable, new DecimalSum(total, Types.isWide(type)));
    }

    static Recipe extreme(Binding binding, boolean greatest) {
        DataType type = binding.call().operand(0).type();
        Held held = Held.of(binding);
        return fold(
                binding, type, held.form() == Cell.Form.WORD ? new WordExtreme(greatest) : new Extreme(greatest, held));
    }

    /** The first or last value. */
    static Recipe edge(Binding binding, boolean last) {
        DataType type = binding.call().operand(0).type();
        boolean timed = binding.demands().timed();
        Held held = Held.of(binding);
        return fold(binding, type, last ? new Last(timed, held) : new First(timed, held));
    }

    static Recipe average(Binding binding) {
        checkAverage(binding);
        DataType type = binding.call().operand(0).type();
        if (Types.isFloat(type)) {
            return fold(binding, type, new FloatAverage());
        }
        Quotient quotient = quotient(type, binding.scale());
        return fold(binding, quotient.range().type(), new ExactAverage(Types.isWide(type), quotient));
    }

    static Recipe vwap(Binding binding) {
        checkAverage(binding);
        Call call = binding.call();
        Bound price = call.operand(0);
        Bound quantity = call.operand(1);
        if (Types.isFloat(price.type())) {
            return weighted(price, Numbers.toFloat(call, quantity), DataType.FLOAT64, new FloatTotals());
        }
        call.require(
                Types::isExact,
                "an exact quantity for an exact price",
                "Cast it to a decimal, or the price to float64.");
        Quotient quotient = quotient(price.type(), binding.scale());
        boolean wide = Types.isWide(price.type()) || Types.isWide(quantity.type());
        return weighted(price, quantity, quotient.range().type(), new ExactTotals(wide, quotient));
    }

    private static void checkAverage(Binding binding) {
        Numbers.require(binding.call());
        if (binding.scale() != null) {
            binding.call().require(Types::isExact, "exact numbers", "Cast it to a decimal, or leave out rounded(...).");
        }
    }

    private static Quotient quotient(DataType values, @Nullable ResultScale chosen) {
        ResultScale result =
                chosen != null ? chosen : new ResultScale(Numbers.defaultScale(values), Numbers.DEFAULT_ROUNDING);
        Range range = Range.of(DataType.decimal(Decimals.WIDE_DIGITS, result.scale()));
        return new Quotient(range, result.scale() - values.scale(), result.mode());
    }

    private static Recipe fold(Binding binding, DataType type, Fold fold) {
        return fold(
                binding, type, binding.call().anyNullable() || binding.demands().mayBeEmpty(), fold);
    }

    private static Recipe fold(Binding binding, DataType type, boolean nullable, Fold fold) {
        return new Recipe(
                Types.nullableIf(nullable, type),
                fold.words() + (nullable ? 1 : 0),
                place -> specialize(Folding.class, binding.call().operand(0), fold, nullable, place));
    }

    private static Recipe weighted(Bound price, Bound quantity, DataType type, WeightedTotals totals) {
        return new Recipe(
                type.nullable(), totals.words(), place -> specialize(Vwap.class, price, quantity, totals, place));
    }

    static Accumulator specialize(Class<? extends Accumulator> template, Object... arguments) {
        return Specializer.instance(MethodHandles.lookup(), Accumulator.class, template, arguments);
    }
}
