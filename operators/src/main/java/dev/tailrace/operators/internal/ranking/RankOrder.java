package dev.tailrace.operators.internal.ranking;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.util.Comparator;

/** The order of entrants. An entrant is a row with two more words at its end: its number in order of arrival, and its twin's. */
final class RankOrder implements Comparator<Row> {
    static final int EXTRA_WORDS = 2;

    private final SortColumn[] columns;
    private final Cell[] cells;

    RankOrder(Ranks ranks, Schema schema) {
        columns = ranks.order().toArray(SortColumn[]::new);
        cells = ranks.order().stream()
                .map(column -> Rows.cell(schema, column.name()))
                .toArray(Cell[]::new);
    }

    static void enter(Row row, long number, long twin, Row entrant) {
        int length = Words.length(row);
        Words.copy(row, entrant);
        Words.resize(entrant, length + EXTRA_WORDS);
        Words.put(entrant, length, number);
        Words.put(entrant, length + 1, twin);
    }

    /** The number of the equal row that came before it, or 0. */
    static long twin(Row entrant) {
        return Words.get(entrant, Words.length(entrant) - 1);
    }

    @Override
    public int compare(Row left, Row right) {
        for (int i = 0; i < cells.length; i++) {
            Cell cell = cells[i];
            // The cell puts NULL first.
            int order = cell.compare(left, right);
            if (order != 0) {
                boolean reversed =
                        (cell.isNull(left) || cell.isNull(right)) ? !columns[i].nullsFirst() : columns[i].descending();
                return reversed ? -order : order;
            }
        }
        return Long.compare(number(left), number(right));
    }

    private static long number(Row entrant) {
        return Words.get(entrant, Words.length(entrant) - EXTRA_WORDS);
    }
}
