package dev.tailrace.operators.internal.sketch;

import dev.tailrace.operators.internal.expr.Registers;

/** One result column of a sketch. */
interface Reading {
    /** Gives the result as an evaluator would, and sets {@link Registers#isNull} if there is none. Changes no state. */
    long read(Block block, Registers registers);

    /** What a reading returns for NULL. */
    static long none(Registers registers) {
        registers.isNull = true;
        return 0;
    }
}
