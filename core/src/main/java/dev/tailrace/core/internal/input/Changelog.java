package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import java.util.List;

/** Gives the deletes and updates of a changelog input to its stream. */
final class Changelog {
    private final Input input;
    private final boolean wantsUpdateBefore;
    private final Cell[] key;
    private final Row before;
    private final Row after;

    Changelog(Input input, boolean wantsUpdateBefore) {
        List<String> columns = input.port.shape().key();
        this.input = input;
        this.wantsUpdateBefore = wantsUpdateBefore;
        key = (columns == null ? List.<String>of() : columns)
                .stream().map(column -> Rows.cell(input.schema, column)).toArray(Cell[]::new);
        before = Rows.blank(input.schema);
        after = Rows.blank(input.schema);
    }

    void delete(Row row) {
        emit(row, Rows.DELETE);
    }

    /** Takes what {@link ChangePacker#update} made, and returns the new row's event time. */
    long update(Row packed) {
        ChangePacker.unpack(packed, before, after);
        if (keyChanges()) {
            // A sink that goes by key would otherwise keep the old row for ever.
            emit(before, Rows.DELETE);
            return emit(after, Rows.INSERT);
        }
        if (wantsUpdateBefore) {
            emit(before, Rows.UPDATE_BEFORE);
        }
        return emit(after, Rows.UPDATE_AFTER);
    }

    private boolean keyChanges() {
        for (Cell cell : key) {
            if (cell.compare(before, after) != 0) {
                return true;
            }
        }
        return false;
    }

    private long emit(Row row, int kind) {
        long time = input.eventTime(row);
        Words.setKindCode(row, kind);
        Words.setEventTime(row, time);
        input.stream.onRow(row);
        return time;
    }
}
