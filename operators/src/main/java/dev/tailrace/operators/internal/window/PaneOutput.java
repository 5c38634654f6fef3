package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.StoredRows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import org.jspecify.annotations.Nullable;

/** Sends panes on. Where they replace one another it keeps the latest of each window, to take it back word for word. */
final class PaneOutput {
    /** An entry's own word: the end of the pane's window. */
    private static final int END = 0;

    private static final int OWN_WORDS = 1;

    private final OperatorContext context;
    private final Receiver next;
    private final Row key;
    private final Row old;
    private final boolean retracts;
    /** Whether windows merge. A sub-key is then a window's start. */
    private final boolean merges;

    private final Table sent;

    PaneOutput(WindowSpec spec, OperatorContext context, Row key) {
        this.context = context;
        this.next = context.output(0);
        this.key = key;
        this.old = Rows.blank(spec.result().schema());
        this.retracts = spec.result().updating();
        this.merges = spec.windows().division() instanceof Sessions;
        this.sent = merges ? context.table("panes", Table.Feature.ORDER, Table.Feature.TIMERS) : context.table("panes");
    }

    /** Makes {@code pane}, or nothing, the result of a window and of all that have merged into it. */
    void replace(long subKey, long end, @Nullable Row pane) {
        int entry = retracts ? sent.find(key, subKey) : Table.NONE;
        if (pane != null && entry != Table.NONE && sent.get(entry, END) == end) {
            update(entry, pane);
            return;
        }
        if (entry != Table.NONE) {
            withdraw(entry);
        }
        while (merges && (entry = sent.order().ceiling(key, subKey)) != Table.NONE && sent.subKey(entry) < end) {
            withdraw(entry);
        }
        if (pane != null) {
            if (retracts) {
                sent.set(StoredRows.insert(sent, key, subKey, OWN_WORDS, pane), END, end);
            }
            send(pane, Rows.INSERT);
        }
    }

    /** A session has lost its bounds, and its pane will be withdrawn. Until then the next step must not close on it. */
    void outgrown(long start) {
        int entry = sent.find(key, start);
        if (entry != Table.NONE && !sent.timers().isSet(entry)) {
            sent.timers().set(entry, Math.max(sent.get(entry, END) - 1, context.watermark()));
        }
    }

    /** The highest watermark that the sessions' outgrown panes let pass. */
    long hold() {
        return sent.timers().earliest();
    }

    /** The window's result is final. */
    void forget(long subKey) {
        int entry = retracts ? sent.find(key, subKey) : Table.NONE;
        if (entry != Table.NONE) {
            sent.remove(entry);
        }
    }

    private void update(int entry, Row pane) {
        StoredRows.load(sent, entry, OWN_WORDS, old);
        if (!Words.equal(old, pane)) {
            StoredRows.replace(sent, entry, OWN_WORDS, pane);
            if (context.wantsUpdateBefore()) {
                send(old, Rows.UPDATE_BEFORE);
            }
            send(pane, Rows.UPDATE_AFTER);
        }
    }

    private void withdraw(int entry) {
        StoredRows.load(sent, entry, OWN_WORDS, old);
        sent.remove(entry);
        send(old, Rows.DELETE);
    }

    private void send(Row row, int kind) {
        Words.setKindCode(row, kind);
        next.onRow(row);
    }
}
