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

/** Chooses the accumulator and result type of a built-in aggregate. */
final class Recipes {
    private final Binding binding;
    private final boolean distinct;
    private final Call call;
    private final Bound argument;
    private final DataType type;
    private final boolean retracts;
    /** Whether a result may be asked for when there has been no value. */
    private final boolean mayHaveNone;

    Recipes(Binding binding, boolean distinct) {
        this.binding = binding;
        this.distinct = distinct;
        this.call = binding.call();
        this.argument = call.operand(0);
        this.type = argument.type();
        this.retracts = binding.demands().retracts();
        this.mayHaveNone = type.isNullable() || binding.demands().mayBeEmpty();
    }

    Recipe count() {
        return distinct
                ? folding(DataType.INT64, false, distinctOf(null))
                : new Recipe(DataType.INT64, 1, place -> specialize(Count.class, argument, place));
    }

    Recipe sum() {
        Numbers.require(call);
        // A sum of no rows is zero, so only a nullable argument gives NULL.
        boolean nullable = type.isNullable();
        if (Types.isFloat(type)) {
            return fold(type, nullable, retracts ? new RetractingFloatSum(false) : new FloatSum());
        }
        boolean integers = Types.isInteger(type);
        boolean wide = Types.isWide(type);
        DataType total = integers ? DataType.INT64 : DataType.decimal(Decimals.WIDE_DIGITS, type.scale());
        if (retracts) {
            return fold(total, nullable, new RetractingSum(total, wide));
        }
        return fold(total, nullable, integers ? new IntegerSum() : new DecimalSum(total, wide));
    }

    Recipe extreme(boolean greatest) {
        if (retracts) {
            return fold(
                    type,
                    mayHaveNone,
                    new RetractingExtreme(greatest, binding.side(SortedValues.class, this::sortedValues)));
        }
        Held held = Held.of(binding);
        return fold(
                type,
                mayHaveNone,
                held.form() == Cell.Form.WORD ? new WordExtreme(greatest) : new Extreme(greatest, held));
    }

    /** The first or last value. */
    Recipe edge(boolean last) {
        boolean timed = binding.demands().timed();
        if (retracts) {
            Side<Arrivals> side = binding.side(Arrivals.class, tables -> new Arrivals(tables, type));
            return new Recipe(
                    Types.nullableIf(mayHaveNone, type),
                    1,
                    place -> specialize(RetractingEdge.class, argument, timed, last, side, place));
        }
        Held held = Held.of(binding);
        return fold(type, mayHaveNone, last ? new Last(timed, held) : new First(timed, held));
    }

    Recipe average() {
        checkAverage();
        if (Types.isFloat(type)) {
            return fold(type, mayHaveNone, retracts ? new RetractingFloatSum(true) : new FloatAverage());
        }
        Quotient quotient = quotient();
        return fold(quotient.range().type(), mayHaveNone, new ExactAverage(Types.isWide(type), quotient));
    }

    Recipe vwap() {
        checkAverage();
        Bound quantity = call.operand(1);
        if (Types.isFloat(type)) {
            return weighted(
                    Numbers.toFloat(call, quantity),
                    DataType.FLOAT64,
                    retracts ? new RetractingFloatTotals() : new FloatTotals());
        }
        call.require(
                Types::isExact,
                "an exact quantity for an exact price",
                "Cast it to a decimal, or the price to float64.");
        Quotient quotient = quotient();
        boolean wide = Types.isWide(type) || Types.isWide(quantity.type());
        return weighted(quantity, quotient.range().type(), new ExactTotals(wide, quotient));
    }

    Recipe spread(Spread spread) {
        Numbers.require(call);
        Fold fold = Types.isFloat(type) && !retracts ? new FloatVariance(spread) : ExactVariance.of(binding, spread);
        return fold(DataType.FLOAT64, mayHaveNone || spread.sample(), fold);
    }

    static Accumulator specialize(Class<? extends Accumulator> template, Object... arguments) {
        return Specializer.instance(MethodHandles.lookup(), Accumulator.class, template, arguments);
    }

    private SortedValues sortedValues(Side.Tables tables) {
        return Types.isText(type) || Types.isWide(type)
                ? new SortedRows(tables, type)
                : new SortedWords(tables, Types.isFloat(type));
    }

    private void checkAverage() {
        Numbers.require(call);
        if (binding.scale() != null) {
            call.require(Types::isExact, "exact numbers", "Cast it to a decimal, or leave out rounded(...).");
        }
    }

    private Quotient quotient() {
        ResultScale chosen = binding.scale();
        ResultScale result =
                chosen != null ? chosen : new ResultScale(Numbers.defaultScale(type), Numbers.DEFAULT_ROUNDING);
        Range range = Range.of(DataType.decimal(Decimals.WIDE_DIGITS, result.scale()));
        return new Quotient(range, result.scale() - type.scale(), result.mode());
    }

    private Fold distinctOf(@Nullable Fold fold) {
        return new Distinct(fold, binding.side(DistinctValues.class, tables -> new DistinctValues(tables, type)));
    }

    private Recipe fold(DataType result, boolean nullable, Fold fold) {
        return folding(result, nullable, distinct ? distinctOf(fold) : fold);
    }

    private Recipe folding(DataType result, boolean nullable, Fold fold) {
        boolean counted = nullable || retracts;
        return new Recipe(
                Types.nullableIf(nullable, result),
                fold.words() + (counted ? 1 : 0),
                place -> specialize(Folding.class, argument, fold, counted, place));
    }

    private Recipe weighted(Bound quantity, DataType result, WeightedTotals totals) {
        return new Recipe(
                result.nullable(),
                totals.words() + (retracts ? 1 : 0),
                place -> specialize(Vwap.class, argument, quantity, totals, retracts, place));
    }
}
