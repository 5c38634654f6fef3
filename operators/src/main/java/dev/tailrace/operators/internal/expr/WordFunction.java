package dev.tailrace.operators.internal.expr;

/** A function of two values, not NULL, that have one word each. */
public interface WordFunction extends WideFunction {
    long apply(long left, long right, Registers registers);

    @Override
    default long apply(long leftHigh, long left, long rightHigh, long right, Registers registers) {
        return apply(left, right, registers);
    }
}
