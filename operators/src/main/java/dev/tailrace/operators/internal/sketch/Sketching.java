package dev.tailrace.operators.internal.sketch;

import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.aggregate.Accumulator;
import dev.tailrace.operators.internal.aggregate.Group;
import dev.tailrace.operators.internal.aggregate.Place;
import dev.tailrace.operators.internal.aggregate.Side;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Cells;
import dev.tailrace.operators.internal.expr.Evaluator;
import dev.tailrace.operators.internal.expr.Registers;
import java.util.List;

/** The template that feeds a {@link Sketch} and writes a {@link Reading} of it. It uses none of the group's own words. */
final class Sketching implements Accumulator {
    private static final int NULL = -1;

    private final Evaluator[] arguments;
    private final boolean[] nullable;
    private final Coding[] codings;
    private final Sketch sketch;
    private final Reading reading;
    private final Side<Block> blocks;
    private final boolean feeds;
    private final Cell cell;

    Sketching(List<Bound> operands, Sketch sketch, Reading reading, Side<Block> blocks, boolean feeds, Place place) {
        this.arguments = new Evaluator[operands.size()];
        this.nullable = new boolean[operands.size()];
        this.codings = new Coding[operands.size()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = operands.get(i).evaluator();
            nullable[i] = operands.get(i).type().isNullable();
            codings[i] = Coding.of(operands.get(i).type());
        }
        this.sketch = sketch;
        this.reading = reading;
        this.blocks = blocks;
        this.feeds = feeds;
        this.cell = place.cell();
    }

    @Override
    public void open(long[] state, int at) {}

    @Override
    public void add(long[] state, int at, Row row, Registers registers, Group group) {
        if (!feeds) {
            return;
        }
        Block block = blocks.of(group);
        int bytes = encode(row, registers, block.incoming);
        if (bytes != NULL) {
            sketch.add(block.select(group), Words.array(block.incoming), bytes);
        }
    }

    @Override
    public void retract(long[] state, int at, Row row, Registers registers, Group group) {
        Block block = blocks.of(group);
        if (feeds && encode(row, registers, block.incoming) != NULL) {
            sketch.retract(block.select(group), Words.array(block.incoming));
        }
    }

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {
        if (!feeds) {
            return;
        }
        Block block = blocks.of(group).select(fromGroup);
        int length = block.length();
        if (length == 0) {
            return;
        }
        // Both groups are in one table, where growing the one may move the other's page.
        long[] other = block.copyTo(block.incoming);
        if (block.select(group).length() == 0) {
            block.resize(length);
            System.arraycopy(other, 0, block.edit(), block.at(), length);
        } else {
            sketch.merge(block, other, length);
        }
    }

    @Override
    public void write(long[] state, int at, Registers registers, Group group, Row output) {
        registers.isNull = false;
        long result = reading.read(blocks.of(group).select(group), registers);
        if (registers.isNull) {
            cell.setNull(output);
        } else {
            Cells.store(result, registers, cell, output);
        }
    }

    @Override
    public void clear(long[] state, int at, Group group) {
        if (feeds) {
            blocks.of(group).select(group).resize(0);
        }
    }

    /** Returns the item's length in bytes, or {@link #NULL} if any argument is. */
    private int encode(Row row, Registers registers, WordBuffer item) {
        Words.resize(item, 0);
        int bytes = 0;
        for (int i = 0; i < arguments.length; i++) {
            long value = arguments[i].evaluate(row, registers);
            if (nullable[i] && registers.isNull) {
                return NULL;
            }
            bytes += codings[i].encode(value, registers, item);
        }
        return bytes;
    }
}
