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

    /** The method of a stream that asks for it. */
    public String method() {
        return this == INNER ? "join" : name().toLowerCase(Locale.ROOT) + "Join";
    }
}
