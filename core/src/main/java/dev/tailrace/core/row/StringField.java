package dev.tailrace.core.row;

/** A handle on a string column. Immutable. */
public final class StringField extends Field {
    StringField(Place place) {
        super(place);
    }
}
