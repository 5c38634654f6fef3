package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Failures;

/** Arithmetic on int64 that fails on overflow with a message for users. */
public final class Int64Math {
    private Int64Math() {}

    public static long add(long left, long right) {
        try {
            return Math.addExact(left, right);
        } catch (ArithmeticException e) {
            throw Failures.overflow(DataType.INT64);
        }
    }

    static long subtract(long left, long right) {
        try {
            return Math.subtractExact(left, right);
        } catch (ArithmeticException e) {
            throw Failures.overflow(DataType.INT64);
        }
    }

    static long multiply(long left, long right) {
        try {
            return Math.multiplyExact(left, right);
        } catch (ArithmeticException e) {
            throw Failures.overflow(DataType.INT64);
        }
    }
}
