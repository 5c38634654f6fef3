package dev.tailrace.operators.internal.process;

import dev.tailrace.core.internal.state.StoredRows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.util.stream.Stream;

/**
 * The rows that a list or a map lends to a handler. The latest few are valid together, so that two can be compared.
 * As many again lie stale before they are reused, so that holding one too long fails instead of showing another's values.
 */
final class LentRows {
    private static final int VALID = 8;

    private final RowBuilder[] rows;
    private int next;
    private int valid;

    LentRows(Schema schema) {
        rows = Stream.generate(schema::newRow).limit(2 * VALID).toArray(RowBuilder[]::new);
    }

    Row load(Table table, int entry, int ownWords) {
        if (valid == VALID) {
            retireOldest();
        }
        RowBuilder row = rows[next];
        next = (next + 1) % (2 * VALID);
        valid++;
        StoredRows.load(table, entry, ownWords, row);
        Words.markComplete(row);
        return row;
    }

    void release() {
        while (valid > 0) {
            retireOldest();
        }
    }

    private void retireOldest() {
        Words.markStale(rows[Math.floorMod(next - valid, 2 * VALID)]);
        valid--;
    }
}
