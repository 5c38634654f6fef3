package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Utf8;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.util.List;

/**
 * Where a result has the columns that stand between its key and its aggregates.
 *
 * @param bounds the word of {@code window_start}, which {@code window_end} follows; or -1
 * @param pane the word of {@code pane_timing}, which {@code pane_index} follows; or -1
 */
public record WindowColumns(int bounds, int pane) {
    static final long EARLY = word("EARLY");
    static final long ON_TIME = word("ON_TIME");
    static final long LATE = word("LATE");

    static final List<String> BOUNDS = List.of("window_start", "window_end");

    /** The key's columns and then these. There are no bounds if {@code timeUnit} is 0. */
    static Schema leading(Schema key, long timeUnit, boolean panes) {
        Schema.Builder leading = Schema.builder();
        key.fields().forEach(field -> leading.column(field.name(), field.type()));
        if (timeUnit != 0) {
            BOUNDS.forEach(
                    name -> leading.timestamp(name, 10 - Long.toString(timeUnit).length()));
        }
        return (panes ? leading.string("pane_timing").int64("pane_index") : leading).build();
    }

    static WindowColumns in(Schema result, boolean bounds, boolean panes) {
        return new WindowColumns(
                bounds ? Rows.cell(result, "window_start").offset() : -1,
                panes ? Rows.cell(result, "pane_timing").offset() : -1);
    }

    void write(Row result, long start, long end, long timing, long index) {
        if (bounds >= 0) {
            Words.put(result, bounds, start);
            Words.put(result, bounds + 1, end);
        }
        if (pane >= 0) {
            Words.put(result, pane, timing);
            Words.put(result, pane + 1, index);
        }
    }

    private static long word(String shortText) {
        return Utf8.encode(shortText, Words.newBuffer());
    }
}
