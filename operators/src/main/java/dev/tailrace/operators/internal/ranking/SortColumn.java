package dev.tailrace.operators.internal.ranking;

/** One column of a ranking's order. */
public record SortColumn(String name, boolean descending, boolean nullsFirst) {
    @Override
    public String toString() {
        return name + (descending ? " descending" : " ascending") + (nullsFirst ? " nulls first" : "");
    }
}
