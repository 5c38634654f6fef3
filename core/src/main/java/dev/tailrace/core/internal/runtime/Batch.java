package dev.tailrace.core.internal.runtime;

import dev.tailrace.core.internal.input.RowGate;
import dev.tailrace.core.internal.ring.FrameBuffer;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.job.RowBatch;
import dev.tailrace.core.row.RowBuilder;

/** Checked rows, held as the frames that they will travel as. */
final class Batch implements RowBatch {
    final RowGate gate;
    final FrameBuffer frames = new FrameBuffer();
    private int size;

    Batch(RowGate gate) {
        this.gate = gate;
    }

    @Override
    public RowBatch add(RowBuilder row) {
        gate.check(row);
        frames.putRow(Frames.ROW, 0, row);
        Words.restart(row);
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
