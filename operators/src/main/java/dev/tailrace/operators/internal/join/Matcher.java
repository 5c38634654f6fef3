package dev.tailrace.operators.internal.join;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.steps.Scratch;

/**
 * The scratch rows of a running join, and the steps that fill them. Each takes the template's constant {@link Pairing}, and is small
 * enough to be inlined with it. Input 0 is the left.
 */
final class Matcher {
    /** The key of the row at hand. */
    final Row key;

    private final Row joined;
    private final Row single;
    private final Row left;
    private final Row right;
    private final Registers registers;

    Matcher(Pairing pairing, OperatorContext context) {
        key = pairing.leftKey().selector().newKey();
        joined = Rows.blank(
                pairing.rows() == null ? pairing.schema() : pairing.joined().schema());
        single = Rows.blank(pairing.left().schema());
        left = Rows.blank(pairing.left().schema());
        right = Rows.blank(pairing.right().schema());
        registers = Scratch.registers(context);
    }

    /** A buffer for a stored row of this input. */
    Row stored(int input) {
        return input == 0 ? left : right;
    }

    /** Fills {@link #key}, and returns false if it has a NULL. */
    boolean select(Pairing plan, int input, Row row) {
        if (input == 0) {
            plan.leftKey().selector().select(row, key);
            return !plan.leftKey().isNull(row);
        }
        plan.rightKey().selector().select(row, key);
        return !plan.rightKey().isNull(row);
    }

    /** Whether a row matches one of the other input that has its key. If so, {@link #pair} gives them joined. */
    boolean matches(Pairing plan, int input, Row row, Row other) {
        if (plan.rows() == null) {
            return true;
        }
        plan.joined().write(input == 0 ? row : other, input == 0 ? other : row, registers, joined);
        return plan.accepts(joined, registers);
    }

    Row pair(long time, int kind) {
        return stamp(joined, time, kind);
    }

    /** The result for a row by itself: padded with NULL, or in a semi or anti join as it is. */
    Row alone(Pairing plan, int input, Row row, long time, int kind) {
        if (!plan.kind().givesPairs()) {
            Words.copy(row, single);
            return stamp(single, time, kind);
        }
        if (input == 0) {
            plan.joined().writeLeft(row, registers, joined);
        } else {
            plan.joined().writeRight(row, registers, joined);
        }
        return stamp(joined, time, kind);
    }

    private static Row stamp(Row row, long time, int kind) {
        Words.setEventTime(row, time);
        Words.setKindCode(row, kind);
        return row;
    }
}
