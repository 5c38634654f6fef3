package dev.tailrace.operators.internal.join;

import java.util.Locale;

/** Which rows a join gives. */
public enum JoinKind {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    SEMI,
    ANTI;

    /** Whether it gives a row for each matching pair. The others give left rows as they are. */
    public boolean givesPairs() {
        return this != SEMI && this != ANTI;
    }

    /** Whether a left row with no match is in the result. */
    public boolean keepsLeft() {
        return this == LEFT || this == FULL || this == ANTI;
    }

    /** Whether a right row with no match is in the result. */
    public boolean keepsRight() {
        return this == RIGHT || this == FULL;
    }

    /** Whether an unmatched row of this input is in the result. Input 0 is the left. */
    boolean keeps(int input) {
        return input == 0 ? keepsLeft() : keepsRight();
    }

    /** Whether a row of this input can be in the result by itself. */
    boolean givesAlone(int input) {
        return keeps(input) || (input == 0 && this == SEMI);
    }

    /** The method of a stream that asks for it. */
    public String method() {
        return this == INNER ? "join" : name().toLowerCase(Locale.ROOT) + "Join";
    }
}
