package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.steps.Scratch;

/** Turns the watermark, the clock and the end of input into the one time that closes an operator's windows. */
abstract class WindowOperator extends Operator {
    final OperatorContext context;
    final Receiver next;
    final Receiver lateRows;
    final Registers registers;
    private final boolean byClock;
    private final long timeUnit;

    WindowOperator(WindowSpec spec, OperatorContext context) {
        this.context = context;
        this.next = context.output(0);
        this.lateRows = context.output(WindowSpec.LATE_ROWS);
        this.registers = Scratch.registers(context);
        this.byClock = spec.windows().byClock();
        this.timeUnit = spec.timeUnit();
    }

    /** Fires all that is due at this time or before. */
    abstract void advance(long time);

    @Override
    public long onWatermark(long watermark) {
        if (!byClock) {
            advance(watermark);
        }
        // A result's time is the start of its window's last unit, so a watermark inside that unit would make it late.
        return Times.floor(watermark, timeUnit);
    }

    @Override
    public void onTick() {
        if (byClock) {
            advance(context.processingTime());
        }
    }

    @Override
    public void onFinish() {
        advance(Times.END);
    }
}
