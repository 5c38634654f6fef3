package dev.tailrace.core.row;

import dev.tailrace.core.internal.words.Decimals;
import java.math.BigDecimal;

/** A handle on a decimal column. Immutable. */
public final class DecimalField extends Field {
    final int precision;
    final int scale;
    final boolean wide;
    /** The largest unscaled value, if one word holds it; otherwise negative. */
    final long largest;

    DecimalField(Place place) {
        super(place);
        precision = place.type().precision();
        scale = place.type().scale();
        wide = precision > Decimals.NARROW_DIGITS;
        largest = wide ? -1 : Decimals.power(precision) - 1;
    }

    ArithmeticException cannotHold(BigDecimal value) {
        String cure = value.stripTrailingZeros().scale() > scale
                ? "Round it first, or declare a larger scale."
                : "Declare a larger precision.";
        return new ArithmeticException(
                "Column '%s' is %s and cannot hold %s exactly. %s".formatted(name(), type(), value, cure));
    }
}
