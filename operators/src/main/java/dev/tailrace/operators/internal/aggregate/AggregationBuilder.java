package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Eight;
import dev.tailrace.operators.internal.expr.Types;
import dev.tailrace.operators.internal.scalar.Numbers;
import dev.tailrace.operators.internal.scalar.Range;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chooses the accumulator and result type of each aggregate of one operator, and lays their state out side by side. */
public final class AggregationBuilder {
    /** An aggregate that waits for the output schema, which is known only when all have been added. */
    private record Pending(String name, String text, int offset, Function<Place, Accumulator> maker) {}

    private record Choice(DataType type, int words, Function<Place, Accumulator> maker) {}

    private final boolean timed;
    private final Schema.Builder output = Schema.builder();
    private final Set<String> names = new HashSet<>();
    private final List<Pending> aggregates = new ArrayList<>();
    private final StringJoiner layout = new StringJoiner(", ");
    private int stateWords;
    private int textSlots;
    private boolean usesClock;

    /**
     * @param leading the operator's own columns, which come first in a result
     * @param timed whether rows have an event time
     */
    public AggregationBuilder(Schema leading, boolean timed) {
        this.timed = timed;
        leading.fields().forEach(field -> output.column(field.name(), field.type()));
        names.addAll(leading.names());
    }

    public void add(String name, AggregateFunction function, Call call, @Nullable ResultScale scale) {
        if (!names.add(name)) {
            throw new IllegalArgumentException(
                    "The result already has a column '%s'. Give %s another name with .as(\"...\")."
                            .formatted(name, call.text()));
        }
        Choice choice = switch (function) {
            case COUNT -> new Choice(DataType.INT64, 1, place -> specialize(Count.class, call.operand(0), place));
            case SUM -> sum(call);
            case MIN -> extreme(call, false);
            case MAX -> extreme(call, true);
            case AVG -> average(call, scale);
            case FIRST -> fold(call, call.operand(0).type(), new First(timed, hold(call)));
            case LAST -> fold(call, call.operand(0).type(), new Last(timed, hold(call)));
            case VWAP -> vwap(call, scale);
        };
        output.column(name, choice.type());
        aggregates.add(new Pending(name, call.text(), stateWords, choice.maker()));
        stateWords += choice.words();
        layout.add(call.operands().stream()
                .map(operand -> operand.text() + " " + operand.type())
                .collect(Collectors.joining(", ", function + "(", ")")));
        usesClock |= call.operands().stream().anyMatch(Bound::usesClock);
    }

    public Aggregation build() {
        Schema schema = output.build();
        List<Accumulator> accumulators = new ArrayList<>();
        StringJoiner text = new StringJoiner(", ");
        for (Pending aggregate : aggregates) {
            String label = "column '%s', %s".formatted(aggregate.name(), aggregate.text());
            Place place = new Place(aggregate.offset(), Rows.cell(schema, aggregate.name()), label);
            accumulators.add(aggregate.maker().apply(place));
            text.add(aggregate.text() + " as " + aggregate.name());
        }
        Accumulator all = accumulators.isEmpty()
                ? new NoAggregates()
                : Eight.join(MethodHandles.lookup(), Accumulator.class, AccumulatorGroup.class, accumulators);
        return new Aggregation(
                all,
                stateWords,
                textSlots,
                schema,
                text.toString(),
                layout + (timed ? "" : ", in order of arrival"),
                usesClock);
    }

    private static Choice sum(Call call) {
        Numbers.require(call);
        DataType type = call.operand(0).type();
        if (Types.isFloat(type)) {
            return fold(call, type, new FloatSum());
        }
        if (Types.isInteger(type)) {
            return fold(call, DataType.INT64, new IntegerSum());
        }
        DataType total = DataType.decimal(Decimals.WIDE_DIGITS, type.scale());
        return fold(call, total, new DecimalSum(total, Types.isWide(type)));
    }

    private Choice extreme(Call call, boolean greatest) {
        Held held = hold(call);
        return fold(
                call,
                call.operand(0).type(),
                held.form() == Cell.Form.WORD ? new WordExtreme(greatest) : new Extreme(greatest, held));
    }

    private static Choice average(Call call, @Nullable ResultScale scale) {
        checkAverage(call, scale);
        DataType type = call.operand(0).type();
        if (Types.isFloat(type)) {
            return fold(call, type, new FloatAverage());
        }
        Quotient quotient = quotient(type, scale);
        return fold(call, quotient.range().type(), new ExactAverage(Types.isWide(type), quotient));
    }

    private static Choice vwap(Call call, @Nullable ResultScale scale) {
        checkAverage(call, scale);
        Bound price = call.operand(0);
        Bound quantity = call.operand(1);
        if (Types.isFloat(price.type())) {
            return weighted(price, Numbers.toFloat(call, quantity), DataType.FLOAT64, new FloatTotals());
        }
        call.require(
                Types::isExact,
                "an exact quantity for an exact price",
                "Cast it to a decimal, or the price to float64.");
        Quotient quotient = quotient(price.type(), scale);
        boolean wide = Types.isWide(price.type()) || Types.isWide(quantity.type());
        return weighted(price, quantity, quotient.range().type(), new ExactTotals(wide, quotient));
    }

    private static void checkAverage(Call call, @Nullable ResultScale scale) {
        Numbers.require(call);
        if (scale != null) {
            call.require(Types::isExact, "exact numbers", "Cast it to a decimal, or leave out rounded(...).");
        }
    }

    private static Quotient quotient(DataType values, @Nullable ResultScale chosen) {
        ResultScale result =
                chosen != null ? chosen : new ResultScale(Numbers.defaultScale(values), Numbers.DEFAULT_ROUNDING);
        Range range = Range.of(DataType.decimal(Decimals.WIDE_DIGITS, result.scale()));
        return new Quotient(range, result.scale() - values.scale(), result.mode());
    }

    private Held hold(Call call) {
        DataType type = call.operand(0).type();
        if (Types.isText(type)) {
            return new Held(Cell.Form.TEXT, textSlots++);
        }
        return new Held(
                Types.isWide(type) ? Cell.Form.WIDE : Types.isFloat(type) ? Cell.Form.FLOAT : Cell.Form.WORD, -1);
    }

    private static Choice fold(Call call, DataType type, Fold fold) {
        boolean nullable = call.anyNullable();
        return new Choice(
                Types.nullableIf(nullable, type),
                fold.words() + (nullable ? 1 : 0),
                place -> specialize(Folding.class, call.operand(0), fold, place));
    }

    private static Choice weighted(Bound price, Bound quantity, DataType type, WeightedTotals totals) {
        return new Choice(
                type.nullable(), totals.words(), place -> specialize(Vwap.class, price, quantity, totals, place));
    }

    private static Accumulator specialize(Class<? extends Accumulator> template, Object... arguments) {
        return Specializer.instance(MethodHandles.lookup(), Accumulator.class, template, arguments);
    }
}
