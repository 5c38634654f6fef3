package dev.tailrace.operators.internal.ranking;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.ordered.ColumnCopy;
import org.jspecify.annotations.Nullable;

/** Makes a result from an entrant. */
final class RankedRow {
    private final Row result;
    private final ColumnCopy columns;
    private final @Nullable Cell rankCell;

    RankedRow(Ranks ranks, Schema input, Schema output) {
        result = Rows.blank(output);
        columns = new ColumnCopy(input, output);
        String column = ranks.column();
        rankCell = column == null ? null : Rows.cell(output, column);
    }

    Row of(Row entrant, long rank, int kind) {
        Words.dropTail(result);
        columns.copy(entrant, result);
        if (rankCell != null) {
            Words.put(result, rankCell.offset(), rank);
        }
        Words.setEventTime(result, Words.eventTime(entrant));
        Words.setKindCode(result, kind);
        return result;
    }
}
