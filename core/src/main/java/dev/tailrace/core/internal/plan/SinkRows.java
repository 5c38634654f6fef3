package dev.tailrace.core.internal.plan;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.StoredRows;
import dev.tailrace.core.internal.state.SubKeyOrder;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table that a stream describes, in state, in the order in which its rows or their keys entered it. */
final class SinkRows {
    private static final int COPIES = 0;
    private static final int OWN_WORDS = 1;

    private final OperatorContext context;
    private final boolean keyed;

    /** A row's key or, with none, all its values. Null for an append-only stream, whose rows are never looked for. */
    private final @Nullable KeySelector identity;

    /** From an identity to its sub-key in {@link #rows}. */
    private final Table places;

    private final Table rows;
    private final WordBuffer noKey = Words.newBuffer();
    private final Row id;
    private final Row loaded;

    SinkRows(Shape stream, @Nullable List<String> key, OperatorContext context) {
        Schema schema = stream.schema();
        this.context = context;
        keyed = key != null;
        identity = keyed || stream.updating() ? KeySelector.of(schema, key == null ? schema.names() : key) : null;
        id = identity == null ? Rows.blank(schema) : identity.newKey();
        loaded = Rows.blank(schema);
        places = context.table("places");
        rows = context.table("rows", Table.Feature.ORDER);
    }

    static String layout(Shape stream, @Nullable List<String> key) {
        String identity = key != null ? "by " + key : stream.updating() ? "by value" : "appended";
        return "table 1 of %s %s".formatted(stream.schema(), identity);
    }

    void apply(Row row) {
        if (identity == null) {
            append(row);
            return;
        }
        if (keyed && Words.kindCode(row) == Rows.UPDATE_BEFORE) {
            return;
        }
        identity.select(row, id);
        int place = places.find(id, 0);
        if (place != Table.NONE) {
            change(place, row);
        } else if (Rows.withdraws(row)) {
            context.countSkippedRow();
        } else {
            long subKey = append(row);
            places.set(places.insert(id, 0, 1), 0, subKey);
        }
    }

    /** Writes every row as an insert. {@code step} is what each adds to the output's sequence. */
    void sendTo(SinkSession session, int step) throws Exception {
        SubKeyOrder order = rows.order();
        for (int entry = order.ceiling(noKey, 0); entry != Table.NONE; entry = order.after(entry)) {
            StoredRows.load(rows, entry, OWN_WORDS, loaded);
            session.eventTime = Words.eventTime(loaded);
            for (long left = rows.get(entry, COPIES); left > 0; left--) {
                session.sequence += step;
                session.sink().write(session.lend(loaded), session);
            }
        }
        session.recallLoan();
    }

    private void change(int place, Row row) {
        int entry = rows.find(noKey, places.get(place, 0));
        long copies = rows.get(entry, COPIES);
        if (!Rows.withdraws(row)) {
            rows.set(StoredRows.replace(rows, entry, OWN_WORDS, row), COPIES, keyed ? 1 : copies + 1);
        } else if (copies > 1) {
            rows.set(entry, COPIES, copies - 1);
        } else {
            rows.remove(entry);
            places.remove(place);
        }
    }

    private long append(Row row) {
        int last = rows.order().floor(noKey, Long.MAX_VALUE);
        long subKey = last == Table.NONE ? 0 : rows.subKey(last) + 1;
        rows.set(StoredRows.insert(rows, noKey, subKey, OWN_WORDS, row), COPIES, 1);
        return subKey;
    }
}
