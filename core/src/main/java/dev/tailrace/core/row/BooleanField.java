package dev.tailrace.core.row;

/** A handle on a boolean column. Immutable. */
public final class BooleanField extends Field {
    BooleanField(Place place) {
        super(place);
    }
}
