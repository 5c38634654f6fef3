package dev.tailrace.kafka;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Split;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import org.jspecify.annotations.Nullable;

/** Stands between a decoder of some columns and a split that takes whole rows. */
final class Widening implements Split {
    private final Projection part;
    private final RecordColumns columns;
    private final boolean deletes;
    private final RowBuilder row;
    private final RowBuilder replaced;
    private @Nullable Split target;

    /** With {@code deletes}, the decoder's rows are the keys of tombstones. */
    Widening(Schema whole, Projection part, RecordColumns columns, boolean deletes) {
        this.part = part;
        this.columns = columns;
        this.deletes = deletes;
        row = whole.newRow();
        replaced = whole.newRow();
    }

    Split into(Split split) {
        target = split;
        return this;
    }

    @Override
    public void emit(RowBuilder decoded) {
        if (deletes) {
            delete(decoded);
        } else {
            target().emit(widen(decoded, row));
        }
    }

    @Override
    public void delete(RowBuilder decoded) {
        target().delete(widen(decoded, row));
    }

    @Override
    public void update(RowBuilder before, RowBuilder after) {
        target().update(widen(before, replaced), widen(after, row));
    }

    @Override
    public void watermark(long epochNanos) {
        target().watermark(epochNanos);
    }

    @Override
    public void heartbeat(long epochNanos) {
        target().heartbeat(epochNanos);
    }

    @Override
    public void idle() {
        target().idle();
    }

    @Override
    public void caughtUp(boolean caughtUp) {
        target().caughtUp(caughtUp);
    }

    @Override
    public void end() {
        target().end();
    }

    private RowBuilder widen(RowBuilder decoded, RowBuilder whole) {
        part.widen(decoded, columns.fill(whole.clear()));
        decoded.clear();
        return whole;
    }

    private Split target() {
        return requireNonNull(target);
    }
}
