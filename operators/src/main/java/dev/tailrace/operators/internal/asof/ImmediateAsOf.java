package dev.tailrace.operators.internal.asof;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.state.StoredRows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.join.JoinKey;
import dev.tailrace.operators.internal.steps.Scratch;
import dev.tailrace.operators.internal.steps.Templates;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Runs an immediate {@link AsOfSpec}. A template: see {@link Templates}. Each key's latest right row is one entry. */
final class ImmediateAsOf extends Operator {
    private static final @Nullable AsOfSpec CONSTANT = Specializer.constant(MethodHandles.lookup(), AsOfSpec.class);

    private final AsOfSpec spec;
    private final OperatorContext context;
    private final Receiver next;
    private final Registers registers;
    private final Table latest;
    private final Row key;
    private final Row version;
    private final Row result;

    ImmediateAsOf(AsOfSpec spec, OperatorContext context) {
        this.spec = spec;
        this.context = context;
        this.next = context.output(0);
        this.registers = Scratch.registers(context);
        this.latest = context.table("latest");
        this.key = spec.pairing().leftKey().selector().newKey();
        this.version = Rows.blank(spec.pairing().right().schema());
        this.result = Rows.blank(spec.pairing().schema());
    }

    @Override
    public void onRow(int input, Row row) {
        if (input == AsOfSpec.LEFT) {
            onLeft(row);
        } else if (spec().pairing().rightKey().isNull(row)) {
            context.countSkippedRow();
        } else {
            onRight(row);
        }
    }

    private void onLeft(Row row) {
        JoinKey leftKey = spec().pairing().leftKey();
        leftKey.selector().select(row, key);
        int entry = leftKey.isNull(row) ? Table.NONE : latest.find(key, 0);
        if (entry != Table.NONE) {
            StoredRows.load(latest, entry, 0, version);
        }
        if (spec().write(row, 0, entry == Table.NONE ? null : version, registers, result)) {
            next.onRow(result);
        }
    }

    private void onRight(Row row) {
        spec().pairing().rightKey().selector().select(row, key);
        int entry = latest.find(key, 0);
        if (Rows.withdraws(row)) {
            if (entry == Table.NONE) {
                context.countSkippedRow();
            } else {
                latest.remove(entry);
            }
        } else if (entry == Table.NONE) {
            StoredRows.insert(latest, key, 0, 0, row);
        } else if (!isOvertaken(row, entry)) {
            StoredRows.replace(latest, entry, 0, row);
        }
    }

    /** An updating stream says itself which row is current. Otherwise event time does, which is stored first. */
    private boolean isOvertaken(Row row, int entry) {
        Shape right = spec().pairing().right();
        return right.timed() && !right.updating() && Words.eventTime(row) < latest.get(entry, 0);
    }

    private AsOfSpec spec() {
        return CONSTANT != null ? CONSTANT : spec;
    }
}
