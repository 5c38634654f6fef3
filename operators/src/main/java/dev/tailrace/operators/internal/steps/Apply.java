package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import java.util.function.Consumer;

/** Runs a {@link FunctionSpec}. A template: see {@link Templates}. */
final class Apply extends Operator implements Results {
    private static final int OUTSIDE_A_CALL = -1;

    private final Consumer<Row> function;
    private final boolean oneForOne;
    private final Receiver next;
    private final RowBuilder result;
    private long eventTime;
    private int kind = OUTSIDE_A_CALL;

    Apply(FunctionSpec spec, OperatorContext context) {
        this.oneForOne = spec.oneForOne();
        this.next = context.output(0);
        this.result = spec.result().schema().newRow();
        this.function = spec.function().apply(this);
    }

    @Override
    public void onRow(int input, Row row) {
        eventTime = Words.eventTime(row);
        kind = Words.kindCode(row);
        if (!oneForOne) {
            // The two halves may give different numbers of rows, so they cannot be paired up again.
            kind = kind == Rows.UPDATE_BEFORE ? Rows.DELETE : kind == Rows.UPDATE_AFTER ? Rows.INSERT : kind;
        }
        function.accept(row);
        kind = OUTSIDE_A_CALL;
    }

    @Override
    public RowBuilder newRow() {
        Words.restart(result);
        return result;
    }

    @Override
    public void emit(RowBuilder row) {
        if (kind == OUTSIDE_A_CALL) {
            throw new IllegalStateException("An emitter was used after the call that it was handed to.");
        }
        if (Words.readableAs(row) != Words.readableAs(result)) {
            throw new IllegalArgumentException("The function must give rows of %s, not of %s. Use newRow()."
                    .formatted(result.schema(), row.schema()));
        }
        Words.checkComplete(row);
        Words.setEventTime(row, eventTime);
        Words.setKindCode(row, kind);
        next.onRow(row);
        Words.setKindCode(row, Rows.INSERT);
        Words.restart(row);
    }
}
