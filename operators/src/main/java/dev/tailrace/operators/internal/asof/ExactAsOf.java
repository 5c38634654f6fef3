package dev.tailrace.operators.internal.asof;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.state.StoredRows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.steps.Scratch;
import dev.tailrace.operators.internal.steps.Templates;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Runs an exact {@link AsOfSpec}. A template: see {@link Templates}. A left row waits in one entry, whose timer moves from
 * horizon to horizon.
 */
final class ExactAsOf extends Operator {
    private static final @Nullable AsOfSpec CONSTANT = Specializer.constant(MethodHandles.lookup(), AsOfSpec.class);

    /** Before a waiting row stands the index of its next horizon. */
    private static final int OWN_WORDS = 1;

    private final AsOfSpec spec;
    private final OperatorContext context;
    private final Receiver next;
    private final Registers registers;
    private final Row key;
    private final Versions versions;
    private final Table waiting;
    private final Row left;
    private final Row result;

    /** Only keeps the waiting rows of a key apart: their timers order them. */
    private long subKey;

    ExactAsOf(AsOfSpec spec, OperatorContext context) {
        this.spec = spec;
        this.context = context;
        this.next = context.output(0);
        this.registers = Scratch.registers(context);
        this.key = spec.pairing().leftKey().selector().newKey();
        this.versions = new Versions(spec, context, key);
        this.waiting = context.table("waiting", Table.Feature.TIMERS);
        context.resultsAwait(waiting, false);
        this.left = Rows.blank(spec.pairing().left().schema());
        this.result = Rows.blank(spec.pairing().schema());
    }

    @Override
    public void onRow(int input, Row row) {
        if (AsOfSpec.divertIfLate(context, input, row)) {
            return;
        }
        if (input == AsOfSpec.LEFT) {
            onLeft(row);
        } else if (spec().pairing().rightKey().isNull(row)) {
            context.countSkippedRow();
        } else {
            spec().pairing().rightKey().selector().select(row, key);
            versions.add(versions.startOf(row), Rows.withdraws(row) ? null : row);
        }
    }

    @Override
    public long onWatermark(long watermark) {
        long passed = watermark == Times.END ? watermark : watermark - 1;
        for (int entry; (entry = waiting.timers().firstDue(passed)) != Table.NONE; ) {
            fire(entry);
        }
        versions.sweep(watermark);
        return spec().lookups().held(watermark);
    }

    private void onLeft(Row row) {
        Lookups lookups = spec().lookups();
        spec().pairing().leftKey().selector().select(row, key);
        for (int index = 0; index < lookups.count(); index++) {
            if (lookups.target(row, index) >= context.watermark()) {
                hold(row, index);
                return;
            }
            answer(row, index);
        }
    }

    private void hold(Row row, int index) {
        // Restored rows may have any sub-key.
        do {
            subKey++;
        } while (waiting.find(key, subKey) != Table.NONE);
        int entry = StoredRows.insert(waiting, key, subKey, OWN_WORDS, row);
        waiting.set(entry, 0, index);
        waiting.timers().set(entry, spec().lookups().target(row, index));
    }

    private void fire(int entry) {
        Lookups lookups = spec().lookups();
        int index = (int) waiting.get(entry, 0);
        int keyGroup = waiting.timers().keyGroup(entry);
        waiting.copyKey(entry, key);
        StoredRows.load(waiting, entry, OWN_WORDS, left);
        if (index + 1 < lookups.count()) {
            waiting.set(entry, 0, index + 1L);
            waiting.timers().set(entry, lookups.target(left, index + 1));
        } else {
            waiting.remove(entry);
        }
        if (context.firing(lookups.target(left, index), keyGroup, key)) {
            answer(left, index);
        }
    }

    private void answer(Row row, int index) {
        Lookups lookups = spec().lookups();
        Row version = spec().pairing().leftKey().isNull(row)
                ? null
                : versions.at(lookups.lastStart(lookups.target(row, index)));
        if (spec().write(row, index, version, registers, result)) {
            next.onRow(result);
        }
    }

    private AsOfSpec spec() {
        return CONSTANT != null ? CONSTANT : spec;
    }
}
