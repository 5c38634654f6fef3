package dev.tailrace.operators.internal.rolling;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.CompoundKey;
import dev.tailrace.core.internal.state.StoredRows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.aggregate.AggregateFunction;
import dev.tailrace.operators.internal.aggregate.Binding;
import dev.tailrace.operators.internal.aggregate.Group;
import dev.tailrace.operators.internal.aggregate.Recipe;
import dev.tailrace.operators.internal.aggregate.Side;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Cells;
import dev.tailrace.operators.internal.expr.Projection;
import dev.tailrace.operators.internal.expr.Projections;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.expr.Types;
import java.util.List;
import java.util.function.BiFunction;

/**
 * The value of some rows ago.
 *
 * @param fallback binds what stands in for a row that is not there, given the input and the value's type
 */
public record Lag(int rows, List<String> settings, BiFunction<Schema, DataType, Bound> fallback)
        implements AggregateFunction {
    @Override
    public String label() {
        return "lag";
    }

    @Override
    public Recipe bind(Binding binding) {
        Bound value = binding.call().operand(0);
        Bound otherwise = fallback.apply(binding.call().input(), value.type().notNull());
        if (otherwise.usesClock()) {
            throw binding.call().refuse("its default reads the clock. Read the clock into a column first.");
        }
        DataType type = Types.nullableIf(
                otherwise.type().isNullable() || binding.demands().mayBeEmpty(), value.type());
        Schema slot = Schema.builder().column("value", type).build();
        Projection values = Projections.of(List.of(value), slot);
        Projection fallbacks = Projections.of(List.of(otherwise), slot);
        return SeriesAccumulator.recipe(
                binding, type, 1, tables -> new Ring(tables, rows + 1L, slot, values, fallbacks));
    }

    /** Row n's value is in slot n of a ring, so its answer is in the next. The one word of state counts the rows. */
    private static final class Ring implements Series {
        private final Table table;
        private final long slots;
        private final Projection values;
        private final Projection fallbacks;
        private final Row slot;
        private final Cell slotCell;
        private final CompoundKey key = new CompoundKey();

        Ring(Side.Tables tables, long slots, Schema schema, Projection values, Projection fallbacks) {
            this.slots = slots;
            this.values = values;
            this.fallbacks = fallbacks;
            table = tables.table("lag", Table.Feature.COMPOUND_KEYS);
            slot = Rows.blank(schema);
            slotCell = Rows.cell(schema, "value");
        }

        @Override
        public void add(long[] state, int at, Row row, Registers registers, Group group) {
            long number = state[at]++;
            put(number % slots, values, row, registers, group);
            if (number + 1 < slots) {
                put(number + 1, fallbacks, row, registers, group);
            }
        }

        @Override
        public void write(long[] state, int at, Group group, Cell cell, Row output) {
            if (state[at] == 0) {
                Cells.storeNothing(cell, output);
                return;
            }
            StoredRows.load(table, table.find(group.start(key).words(), state[at] % slots), 0, slot);
            slotCell.copy(slot, cell, output);
        }

        @Override
        public void clear(long[] state, int at, Group group) {
            long used = state[at] == 0 ? 0 : Math.min(state[at] + 1, slots);
            for (long i = 0; i < used; i++) {
                table.remove(table.find(group.start(key).words(), i));
            }
        }

        private void put(long index, Projection source, Row row, Registers registers, Group group) {
            Words.dropTail(slot);
            source.write(row, registers, slot);
            StoredRows.put(table, group.start(key).words(), index, 0, slot);
        }
    }
}
