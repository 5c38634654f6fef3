package dev.tailrace.cli;

import dev.tailrace.core.row.Row;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Prints one state of a table after another: over the last on a terminal, and otherwise below it. */
final class TablePrinter {
    /** The cursor cannot go back above the screen, so a table that will be replaced must fit a small one. */
    private static final int MOST_ROWS_IN_PLACE = 20;

    private static final String WRAP_OFF = "\033[?7l";
    private static final String WRAP_ON = "\033[?7h";

    private final Console console;
    private final Function<List<Row>, String> layout;
    private final boolean inPlace;
    private @Nullable String shown;

    TablePrinter(Console console, Function<List<Row>, String> layout, boolean inPlace) {
        this.console = console;
        this.layout = layout;
        this.inPlace = inPlace;
    }

    void show(List<Row> rows) throws IOException {
        int hidden = rows.size() - MOST_ROWS_IN_PLACE;
        print(
                inPlace && hidden > 0
                        ? layout.apply(rows.subList(0, MOST_ROWS_IN_PLACE)) + "... and %d more\n".formatted(hidden)
                        : layout.apply(rows),
                inPlace);
    }

    void showLast(List<Row> rows) throws IOException {
        print(layout.apply(rows), false);
    }

    /** @param clipped whether long lines are cut, so that each takes one line of the screen and can be erased */
    private void print(String text, boolean clipped) throws IOException {
        if (text.equals(shown) && (clipped || !inPlace)) {
            return;
        }
        String before = shown == null
                ? ""
                : inPlace ? "\033[%dF\033[J".formatted(shown.lines().count()) : "\n";
        console.print(before + (clipped ? WRAP_OFF + text + WRAP_ON : text));
        shown = text;
    }
}
