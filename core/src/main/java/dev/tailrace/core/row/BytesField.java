package dev.tailrace.core.row;

/** A handle on a bytes column. */
public final class BytesField extends Field {
    BytesField(Place place) {
        super(place);
    }
}
