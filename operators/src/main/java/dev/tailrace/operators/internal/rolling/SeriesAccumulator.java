package dev.tailrace.operators.internal.rolling;

import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.aggregate.Accumulator;
import dev.tailrace.operators.internal.aggregate.Aggregation;
import dev.tailrace.operators.internal.aggregate.Binding;
import dev.tailrace.operators.internal.aggregate.Group;
import dev.tailrace.operators.internal.aggregate.Recipe;
import dev.tailrace.operators.internal.aggregate.Side;
import dev.tailrace.operators.internal.expr.Registers;
import java.util.function.Function;

/** Runs a {@link Series} as an aggregate that only ever gains rows. */
record SeriesAccumulator(Side<Series> series, int offset, Cell cell) implements Accumulator {
    static Recipe recipe(Binding binding, DataType type, int words, Function<Side.Tables, Series> maker) {
        if (binding.demands().retracts() || binding.demands().merges()) {
            throw binding.call()
                    .refuse(
                            "it follows rows one by one, so it can neither take one back nor span overlapping windows. Use it in rolling(...), on an append-only stream.");
        }
        Side<Series> side = binding.side(Series.class, maker);
        return new Recipe(type, words, place -> new SeriesAccumulator(side, place.offset(), place.cell()));
    }

    static boolean isIn(Aggregation aggregation) {
        return aggregation.sides().stream().anyMatch(side -> side.type() == Series.class);
    }

    @Override
    public void open(long[] state, int at) {}

    @Override
    public void add(long[] state, int at, Row row, Registers registers, Group group) {
        series.of(group).add(state, at + offset, row, registers, group);
    }

    @Override
    public void retract(long[] state, int at, Row row, Registers registers, Group group) {
        throw new IllegalStateException("A series is never bound to retract.");
    }

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {
        throw new IllegalStateException("A series is never bound to merge.");
    }

    @Override
    public void write(long[] state, int at, Registers registers, Group group, Row output) {
        series.of(group).write(state, at + offset, group, cell, output);
    }

    @Override
    public void clear(long[] state, int at, Group group) {
        series.of(group).clear(state, at + offset, group);
    }
}
