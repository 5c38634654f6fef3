package dev.tailrace.operators.internal.expr;

/** A function of one value that is not NULL. A wide argument or result has its high word in the registers. */
public interface UnaryFunction {
    long apply(long value, Registers registers);
}
