package dev.tailrace.operators.internal.ordered;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.util.ArrayList;
import java.util.List;

/** Rows that are needed only for a moment. Their buffers are reused. */
public final class RowList {
    private final Schema schema;
    private final List<Row> rows = new ArrayList<>();
    private int size;

    public RowList(Schema schema) {
        this.schema = schema;
    }

    /** Appends a row for the caller to fill. */
    public Row add() {
        if (size == rows.size()) {
            rows.add(Rows.blank(schema));
        }
        return rows.get(size++);
    }

    public Row get(int index) {
        return rows.get(index);
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }
}
