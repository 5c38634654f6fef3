package dev.tailrace.core.row;

import dev.tailrace.core.internal.words.Decimals;

/**
 * A handle on a timestamp column. Values are nanoseconds since the epoch, whatever the column's precision.
 *
 * <p>Immutable.
 */
public final class TimestampField extends Field {
    /** The nanoseconds in one step of the column's precision. */
    final long unit;

    TimestampField(Place place) {
        super(place);
        unit = Decimals.power(9 - place.type().precision());
    }
}
