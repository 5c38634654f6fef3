package dev.tailrace.operators.internal.asof;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.steps.Scratch;
import dev.tailrace.operators.internal.steps.Templates;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Runs a retracting {@link AsOfSpec}. A template: see {@link Templates}.
 *
 * <p>A new version takes over from the one before it, up to the one after it. All the results in that interval came from that
 * one earlier version, so they can be made again in order to withdraw them, and need not be stored.
 */
final class RetractingAsOf extends Operator {
    private static final @Nullable AsOfSpec CONSTANT = Specializer.constant(MethodHandles.lookup(), AsOfSpec.class);

    private final AsOfSpec spec;
    private final OperatorContext context;
    private final Receiver next;
    private final Registers registers;
    private final Row key;
    private final Versions versions;
    private final OpenResults open;
    private final Row left;
    private final Row replaced;
    private final Row before;
    private final Row result;

    RetractingAsOf(AsOfSpec spec, OperatorContext context) {
        this.spec = spec;
        this.context = context;
        this.next = context.output(0);
        this.registers = Scratch.registers(context);
        this.key = spec.pairing().leftKey().selector().newKey();
        this.versions = new Versions(spec, context, key);
        this.open = new OpenResults(context, key);
        this.left = Rows.blank(spec.pairing().left().schema());
        this.replaced = Rows.blank(spec.pairing().right().schema());
        this.before = Rows.blank(spec.pairing().schema());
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
            onVersion(versions.startOf(row), Rows.withdraws(row) ? null : row);
        }
    }

    @Override
    public long onWatermark(long watermark) {
        open.close(watermark);
        versions.sweep(watermark);
        return spec().lookups().held(watermark);
    }

    private void onLeft(Row row) {
        Lookups lookups = spec().lookups();
        boolean hasKey = !spec().pairing().leftKey().isNull(row);
        spec().pairing().leftKey().selector().select(row, key);
        for (int index = 0; index < lookups.count(); index++) {
            long target = lookups.target(row, index);
            boolean gives =
                    spec().write(row, index, hasKey ? versions.at(lookups.lastStart(target)) : null, registers, result);
            if (hasKey && target >= context.watermark()) {
                open.add(target, row, index);
            }
            if (gives) {
                send(result, Rows.INSERT);
            }
        }
    }

    private void onVersion(long time, @Nullable Row version) {
        Lookups lookups = spec().lookups();
        int entry = open.from(lookups.firstTarget(time));
        if (entry == Table.NONE) {
            versions.add(time, version);
            return;
        }
        Row old = copyOfVersionAt(time);
        long until = versions.timeAfter(time);
        versions.add(time, version);
        while (entry != Table.NONE && (until == Times.END || lookups.lastStart(open.target(entry)) < until)) {
            for (long number = 0; number < open.count(entry); number++) {
                correct(open.load(entry, number, left), old, version);
            }
            entry = open.after(entry);
        }
    }

    private @Nullable Row copyOfVersionAt(long time) {
        Row version = versions.at(time);
        if (version == null) {
            return null;
        }
        Words.copy(version, replaced);
        return replaced;
    }

    private void correct(int index, @Nullable Row old, @Nullable Row version) {
        boolean gave = spec().write(left, index, old, registers, before);
        boolean gives = spec().write(left, index, version, registers, result);
        if (gave && gives) {
            if (!Words.equal(before, result)) {
                send(before, Rows.UPDATE_BEFORE);
                send(result, Rows.UPDATE_AFTER);
            }
        } else if (gave) {
            send(before, Rows.DELETE);
        } else if (gives) {
            send(result, Rows.INSERT);
        }
    }

    private void send(Row row, int kind) {
        if (kind != Rows.UPDATE_BEFORE || context.wantsUpdateBefore()) {
            Words.setKindCode(row, kind);
            next.onRow(row);
        }
    }

    private AsOfSpec spec() {
        return CONSTANT != null ? CONSTANT : spec;
    }
}
