package dev.tailrace.operators.internal.aggregate;

import static java.util.Objects.requireNonNull;

import dev.tailrace.operators.internal.scalar.Numbers;
import java.math.RoundingMode;

/** The scale and rounding that a user chose for a quotient. */
public record ResultScale(int scale, RoundingMode mode) {
    public ResultScale {
        Numbers.checkScale(scale);
        requireNonNull(mode);
    }
}
