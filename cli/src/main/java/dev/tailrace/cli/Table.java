package dev.tailrace.cli;

import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Lays out rows in columns. When later rows need wider ones, it repeats the header above them. */
final class Table {
    private final List<TableColumn> columns;
    private String shownHeader = "";

    Table(Schema schema) {
        columns = schema.fields().stream().map(TableColumn::new).toList();
    }

    String render(List<Row> rows) {
        for (Row row : rows) {
            columns.forEach(column -> column.makeRoomFor(row));
        }
        StringBuilder text = new StringBuilder();
        String header = line(TableColumn::heading);
        if (!header.equals(shownHeader)) {
            text.append(shownHeader.isEmpty() ? "" : "\n").append(header);
            shownHeader = header;
        }
        for (Row row : rows) {
            text.append(line(column -> column.cell(row)));
        }
        return text.toString();
    }

    private String line(Function<TableColumn, String> cell) {
        return columns.stream().map(cell).collect(Collectors.joining("  ")).stripTrailing() + "\n";
    }
}
