package dev.tailrace.core.row;

/** A handle on a bytes column. Immutable. */
public final class BytesField extends Field {
    BytesField(Place place) {
        super(place);
    }
}
