package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.operators.internal.expr.Registers;

/** Makes what templates cannot, since they may hold no lambda. */
public final class Scratch {
    private Scratch() {}

    public static Registers registers(OperatorContext context) {
        return new Registers(context::processingTime);
    }
}
