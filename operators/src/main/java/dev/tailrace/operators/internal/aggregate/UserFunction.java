package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Types;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** An aggregate function that a user wrote, over rows of three schemas. */
public record UserFunction(
        String label,
        Schema arguments,
        Schema accumulator,
        Schema result,
        BiConsumer<RowBuilder, Row> add,
        @Nullable BiConsumer<RowBuilder, Row> retract,
        BiConsumer<RowBuilder, Row> merge,
        BiConsumer<Row, RowBuilder> finish)
        implements AggregateFunction {
    @Override
    public Recipe bind(Binding binding) {
        Call call = binding.call();
        if (retract == null) {
            binding.requireNoRetraction(
                    "Give it a retract function, or aggregate an append-only stream, such as the final results of a window.");
        }
        for (Field wanted : arguments.fields()) {
            Bound given = call.operand(wanted.index());
            if (!given.type().notNull().equals(wanted.type())) {
                throw call.refuse("its argument '%s' is %s, but %s is %s. Cast it."
                        .formatted(wanted.name(), wanted.type(), given.text(), given.type()));
            }
        }
        Side<UserRows> side = binding.side(UserRows.class, tables -> new UserRows(tables, this));
        return new Recipe(
                Types.nullableIf(
                        call.anyNullable() || binding.demands().mayBeEmpty(),
                        result.fields().get(0).type()),
                1 + UserRows.words(accumulator),
                place -> Recipes.specialize(UserAccumulator.class, this, call, side, place));
    }

    @Override
    public String stateLayout() {
        return " in " + accumulator;
    }
}
