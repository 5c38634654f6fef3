package dev.tailrace.operators.internal.ranking;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.ordered.RowList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Emits the fewest changes that turn a key's old top into its new one. */
final class TopChanges {
    private final OperatorContext context;
    private final Receiver next;
    private final RankOrder order;
    private final boolean byPlace;
    private final RankedRow results;
    private final Cell[] columns;

    /** The columns that identify an input row, or null. */
    private final Cell @Nullable [] identity;

    private final List<Row> left = new ArrayList<>();
    private final List<Row> joined = new ArrayList<>();

    TopChanges(TopSpec spec, RankOrder order, OperatorContext context) {
        Schema schema = spec.input().schema();
        this.context = context;
        this.order = order;
        next = context.output(0);
        byPlace = spec.byPlace();
        results = new RankedRow(spec.ranks(), schema, spec.result().schema());
        columns = Rows.layout(schema).cells().toArray(Cell[]::new);
        List<String> key = spec.input().key();
        identity = key == null
                ? null
                : key.stream().map(name -> Rows.cell(schema, name)).toArray(Cell[]::new);
    }

    /** The old top is {@code size} rows of {@code old}, starting at {@code from}. */
    void emit(RowList old, int from, int size, RowList top) {
        if (byPlace) {
            emitPlaces(old, from, size, top);
        } else {
            findMovers(old, from, from + size, top);
            emitMovers();
        }
    }

    private void emitPlaces(RowList old, int from, int size, RowList top) {
        for (int i = 0; i < Math.max(size, top.size()); i++) {
            if (i >= size) {
                send(top.get(i), i + 1, Rows.INSERT);
            } else if (i >= top.size()) {
                send(old.get(from + i), i + 1, Rows.DELETE);
            } else {
                update(old.get(from + i), top.get(i), i + 1);
            }
        }
    }

    /** Both tops are sorted, so one pass finds the entrants that are in only one. */
    private void findMovers(RowList old, int from, int to, RowList top) {
        left.clear();
        joined.clear();
        int i = from;
        int j = 0;
        while (i < to || j < top.size()) {
            int sign = i == to ? 1 : j == top.size() ? -1 : order.compare(old.get(i), top.get(j));
            if (sign < 0) {
                left.add(old.get(i++));
            } else if (sign > 0) {
                joined.add(top.get(j++));
            } else {
                i++;
                j++;
            }
        }
    }

    private void emitMovers() {
        for (int i = 0; i < left.size(); i++) {
            Row before = left.get(i);
            int successor = successorOf(before);
            if (successor < 0) {
                send(before, 0, Rows.DELETE);
            } else {
                update(before, joined.remove(successor), 0);
            }
        }
        for (int i = 0; i < joined.size(); i++) {
            send(joined.get(i), 0, Rows.INSERT);
        }
    }

    private int successorOf(Row before) {
        for (int i = 0; i < joined.size(); i++) {
            if (identity == null ? same(before, joined.get(i)) : agree(identity, before, joined.get(i))) {
                return i;
            }
        }
        return -1;
    }

    private void update(Row before, Row after, long rank) {
        if (!same(before, after)) {
            if (context.wantsUpdateBefore()) {
                send(before, rank, Rows.UPDATE_BEFORE);
            }
            send(after, rank, Rows.UPDATE_AFTER);
        }
    }

    private void send(Row entrant, long rank, int kind) {
        next.onRow(results.of(entrant, rank, kind));
    }

    private boolean same(Row one, Row other) {
        return Words.eventTime(one) == Words.eventTime(other) && agree(columns, one, other);
    }

    private static boolean agree(Cell[] cells, Row one, Row other) {
        for (Cell cell : cells) {
            if (cell.compare(one, other) != 0) {
                return false;
            }
        }
        return true;
    }
}
