package dev.tailrace.operators.internal.upsert;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.state.StoredRows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.state.Timers;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.steps.Templates;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Runs an {@link UpsertSpec}. A template: see {@link Templates}. Each key's row is one entry, whose timer frees it. */
final class Upsert extends Operator {
    private static final @Nullable UpsertSpec CONSTANT = Specializer.constant(MethodHandles.lookup(), UpsertSpec.class);

    private final UpsertSpec spec;
    private final OperatorContext context;
    private final Receiver next;
    private final boolean emitsOldValues;
    private final Table rows;
    private final Row key;
    private final Row old;

    Upsert(UpsertSpec spec, OperatorContext context) {
        this.spec = spec;
        this.context = context;
        this.next = context.output(0);
        this.emitsOldValues = context.wantsUpdateBefore();
        this.rows = spec.retention() == UpsertSpec.FOR_EVER
                ? context.table("rows")
                : context.table("rows", Table.Feature.TIMERS);
        this.key = spec.key().newKey();
        this.old = Rows.blank(spec.input().schema());
        Words.setEventTime(key, Times.START);
    }

    @Override
    public void onRow(int input, Row row) {
        spec().key().select(row, key);
        int entry = rows.find(key, 0);
        if (input != 0) {
            delete(entry);
        } else if (entry == Table.NONE) {
            retain(StoredRows.insert(rows, key, 0, 0, row), row);
            next.onRow(row);
        } else {
            replace(entry, row);
        }
    }

    @Override
    public long onWatermark(long watermark) {
        if (spec().retention() != UpsertSpec.FOR_EVER) {
            Timers timers = rows.timers();
            for (int entry; (entry = timers.firstDue(watermark)) != Table.NONE; ) {
                // Nothing is emitted, but announcing it keeps a long sweep cancellable and within the state's budget.
                rows.copyKey(entry, key);
                context.firing(timers.time(entry), timers.keyGroup(entry), key);
                rows.remove(entry);
            }
        }
        return watermark;
    }

    private void replace(int entry, Row row) {
        if (emitsOldValues) {
            StoredRows.load(rows, entry, 0, old);
        }
        retain(StoredRows.replace(rows, entry, 0, row), row);
        if (emitsOldValues) {
            Words.setKindCode(old, Rows.UPDATE_BEFORE);
            next.onRow(old);
        }
        Words.setKindCode(row, Rows.UPDATE_AFTER);
        next.onRow(row);
        Words.setKindCode(row, Rows.INSERT);
    }

    private void delete(int entry) {
        if (entry == Table.NONE) {
            context.countSkippedRow();
            context.output(UpsertSpec.UNMATCHED_DELETES).onRow(key);
            return;
        }
        StoredRows.load(rows, entry, 0, old);
        rows.remove(entry);
        Words.setKindCode(old, Rows.DELETE);
        next.onRow(old);
    }

    /** A correction to an earlier time does not shorten the key's life. */
    private void retain(int entry, Row row) {
        long retention = spec().retention();
        if (retention != UpsertSpec.FOR_EVER) {
            Timers timers = rows.timers();
            long until = Times.plus(Words.eventTime(row), retention);
            if (!timers.isSet(entry) || until > timers.time(entry)) {
                timers.set(entry, until);
            }
        }
    }

    private UpsertSpec spec() {
        return CONSTANT != null ? CONSTANT : spec;
    }
}
