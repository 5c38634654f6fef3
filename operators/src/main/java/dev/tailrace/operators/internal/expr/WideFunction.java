package dev.tailrace.operators.internal.expr;

/** A function of two 128-bit values that are not NULL. A wide result leaves its high word in the registers. */
public interface WideFunction {
    long apply(long leftHigh, long left, long rightHigh, long right, Registers registers);
}
