package dev.tailrace.operators.internal.aggregate;

import java.util.Locale;

/** The aggregate functions. */
public enum AggregateFunction {
    COUNT,
    SUM,
    MIN,
    MAX,
    AVG,
    FIRST,
    LAST,
    VWAP;

    /** Whether the result is a quotient, which has to be rounded. */
    public boolean divides() {
        return this == AVG || this == VWAP;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
