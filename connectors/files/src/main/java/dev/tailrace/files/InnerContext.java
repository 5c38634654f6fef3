package dev.tailrace.files;

import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.io.Split;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;

/** The job as a source sees it from inside another source, which keeps the inner one's position. */
abstract class InnerContext implements SourceContext {
    final SourceContext outer;
    private final Split rows;

    /** @param rows takes what the inner source says without naming a split */
    InnerContext(SourceContext outer, Split rows) {
        this.outer = outer;
        this.rows = rows;
    }

    @Override
    public String input() {
        return outer.input();
    }

    @Override
    public Schema schema() {
        return outer.schema();
    }

    @Override
    public int maxRowBytes() {
        return outer.maxRowBytes();
    }

    @Override
    public RowBuilder newRow() {
        return outer.newRow();
    }

    @Override
    public Split split(String name) {
        return outer.split(name);
    }

    @Override
    public void reject(String where, String reason, byte[] bytes) {
        outer.reject(where, reason, bytes);
    }

    @Override
    public void emit(RowBuilder row) {
        rows.emit(row);
    }

    @Override
    public void delete(RowBuilder row) {
        rows.delete(row);
    }

    @Override
    public void update(RowBuilder before, RowBuilder after) {
        rows.update(before, after);
    }

    @Override
    public void watermark(long epochNanos) {
        rows.watermark(epochNanos);
    }

    @Override
    public void heartbeat(long epochNanos) {
        rows.heartbeat(epochNanos);
    }

    @Override
    public void idle() {
        rows.idle();
    }

    @Override
    public void caughtUp(boolean caughtUp) {
        rows.caughtUp(caughtUp);
    }

    @Override
    public void end() {
        rows.end();
    }
}
