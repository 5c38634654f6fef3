package dev.tailrace.operators.internal.aggregate;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Cells;
import dev.tailrace.operators.internal.expr.Registers;

/** The template that runs a {@link UserFunction}: a count of its rows, then the words of {@link UserRows}. */
final class UserAccumulator implements Accumulator {
    private final UserFunction function;
    private final Bound[] arguments;
    private final Cell[] argumentCells;
    private final Cell resultCell;
    private final Side<UserRows> side;
    private final int countOffset;
    private final int offset;
    private final Cell cell;

    UserAccumulator(UserFunction function, Call call, Side<UserRows> side, Place place) {
        this.function = function;
        this.arguments = call.operands().toArray(new Bound[0]);
        this.argumentCells = Rows.layout(function.arguments()).cells().toArray(new Cell[0]);
        this.resultCell = Rows.layout(function.result()).cell(0);
        this.side = side;
        this.countOffset = place.offset();
        this.offset = countOffset + 1;
        this.cell = place.cell();
    }

    @Override
    public void open(long[] state, int at) {}

    @Override
    public void add(long[] state, int at, Row row, Registers registers, Group group) {
        UserRows rows = side.of(group);
        if (evaluate(row, registers, rows.arguments)) {
            rows.load(state, at + offset, group, rows.accumulator);
            function.add().accept(rows.accumulator, rows.arguments);
            rows.store(rows.accumulator, state, at + offset, group);
            state[at + countOffset]++;
        }
    }

    @Override
    public void retract(long[] state, int at, Row row, Registers registers, Group group) {
        UserRows rows = side.of(group);
        if (state[at + countOffset] == 0 || !evaluate(row, registers, rows.arguments)) {
            return;
        }
        if (state[at + countOffset] == 1) {
            rows.reset(state, at + offset, group);
        } else {
            rows.load(state, at + offset, group, rows.accumulator);
            requireNonNull(function.retract()).accept(rows.accumulator, rows.arguments);
            rows.store(rows.accumulator, state, at + offset, group);
        }
        state[at + countOffset]--;
    }

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {
        if (from[fromAt + countOffset] == 0) {
            return;
        }
        UserRows rows = side.of(group);
        rows.load(from, fromAt + offset, fromGroup, rows.other);
        if (state[at + countOffset] == 0) {
            rows.store(rows.other, state, at + offset, group);
        } else {
            rows.load(state, at + offset, group, rows.accumulator);
            function.merge().accept(rows.accumulator, rows.other);
            rows.store(rows.accumulator, state, at + offset, group);
        }
        state[at + countOffset] += from[fromAt + countOffset];
    }

    @Override
    public void write(long[] state, int at, Registers registers, Group group, Row output) {
        if (state[at + countOffset] == 0) {
            Cells.storeNothing(cell, output);
            return;
        }
        UserRows rows = side.of(group);
        rows.load(state, at + offset, group, rows.other);
        Words.restart(rows.result);
        function.finish().accept(rows.other, rows.result);
        Words.checkComplete(rows.result);
        resultCell.copy(rows.result, cell, output);
    }

    @Override
    public void clear(long[] state, int at, Group group) {
        side.of(group).freeTail(state, at + offset, group);
    }

    /** Fills the row of arguments, unless one is NULL. */
    private boolean evaluate(Row row, Registers registers, Row target) {
        Words.dropTail(target);
        for (int i = 0; i < arguments.length; i++) {
            long value = arguments[i].evaluator().evaluate(row, registers);
            if (arguments[i].type().isNullable() && registers.isNull) {
                return false;
            }
            Cells.store(value, registers, argumentCells[i], target);
        }
        return true;
    }
}
