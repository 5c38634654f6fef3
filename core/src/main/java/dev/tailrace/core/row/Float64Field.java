package dev.tailrace.core.row;

/** A handle on a float64 column. Immutable. */
public final class Float64Field extends Field {
    Float64Field(Place place) {
        super(place);
    }
}
