package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.util.List;
import java.util.stream.Stream;

/** Turns a copy of a bar into a later one in which nothing traded. */
public record FlatBar(Cell close, List<Cell> prices, List<Cell> totals, Cell vwap) {
    static FlatBar of(Schema bar) {
        return new FlatBar(
                Rows.cell(bar, "close"),
                cells(bar, "open", "high", "low"),
                cells(bar, "volume", "trades", "turnover", "priced_volume"),
                Rows.cell(bar, "vwap"));
    }

    /** The columns from {@code open} on are the aggregates; a key before them may have any name. */
    private static List<Cell> cells(Schema bar, String... names) {
        return Stream.of(names)
                .filter(name -> bar.names().indexOf(name) >= bar.names().indexOf("open"))
                .map(name -> Rows.cell(bar, name))
                .toList();
    }

    void flatten(Row bar) {
        for (int i = 0; i < prices.size(); i++) {
            close.copy(bar, prices.get(i), bar);
        }
        for (int i = 0; i < totals.size(); i++) {
            // That zeroes its words.
            totals.get(i).setNull(bar);
            totals.get(i).markPresent(bar);
        }
        vwap.setNull(bar);
    }
}
