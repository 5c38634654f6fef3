package dev.tailrace.core.internal.runtime;

import dev.tailrace.core.internal.input.ChangePacker;
import dev.tailrace.core.internal.input.Input;
import dev.tailrace.core.internal.input.RowGate;
import dev.tailrace.core.internal.ring.FrameBuffer;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.job.RowBatch;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;

/** Checked rows, held as the frames that they will travel as. */
final class Batch implements RowBatch {
    final RowGate gate;
    final FrameBuffer frames = new FrameBuffer();
    private final ChangePacker changes;
    private int size;

    Batch(Input input, RowGate gate) {
        this.gate = gate;
        this.changes = new ChangePacker(input, gate);
    }

    @Override
    public RowBatch add(RowBuilder row) {
        gate.check(row);
        return put(row, row);
    }

    @Override
    public RowBatch delete(RowBuilder row) {
        return put(changes.delete(row), row);
    }

    @Override
    public RowBatch update(RowBuilder before, RowBuilder after) {
        put(changes.update(before, after), after);
        Words.restart(before);
        return this;
    }

    private RowBatch put(Row change, RowBuilder given) {
        frames.putRow(Frames.ROW, 0, change);
        Words.restart(given);
        size++;
        return this;
    }

    /** After publishing, which leaves behind only the rows that did not go in. */
    void recount() {
        size = frames.count();
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void clear() {
        frames.clear();
        size = 0;
    }
}
