package dev.tailrace.core.row;

/** A handle on an int32 column. Immutable. */
public final class Int32Field extends Field {
    Int32Field(Place place) {
        super(place);
    }
}
