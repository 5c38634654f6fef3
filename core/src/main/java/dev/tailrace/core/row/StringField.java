package dev.tailrace.core.row;

/** A handle on a string column. */
public final class StringField extends Field {
    StringField(Place place) {
        super(place);
    }
}
