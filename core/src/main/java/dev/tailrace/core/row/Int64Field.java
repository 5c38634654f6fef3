package dev.tailrace.core.row;

/** A handle on an int64 column. Immutable. */
public final class Int64Field extends Field {
    Int64Field(Place place) {
        super(place);
    }
}
