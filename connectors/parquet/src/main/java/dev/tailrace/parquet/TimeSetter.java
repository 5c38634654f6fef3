package dev.tailrace.parquet;

import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.TimestampField;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** Puts times into one field. */
final class TimeSetter {
    private static final long SECOND = 1_000_000_000;

    private final TimestampField field;
    private final ZoneId zone;
    private final boolean utc;
    private final boolean rounds;
    private final long step;
    private long rounded;

    /** The zone is the one whose wall clock the values are readings of. */
    TimeSetter(TimestampField field, ZoneId zone, boolean rounds) {
        this.field = field;
        this.zone = zone;
        this.rounds = rounds;
        utc = zone.normalized().equals(ZoneOffset.UTC);
        step = (long) Math.pow(10, 9 - field.type().precision());
    }

    long rounded() {
        return rounded;
    }

    /** Sets {@code count} units of {@code unitNanos} each, and {@code moreNanos}, after 1970. */
    void set(RowBuilder row, long count, long unitNanos, long moreNanos) throws MalformedException {
        long nanos;
        try {
            nanos = Math.addExact(Math.multiplyExact(count, unitNanos), moreNanos);
            nanos = utc ? nanos : Math.subtractExact(nanos, offsetAt(nanos));
        } catch (ArithmeticException e) {
            throw outOfRange();
        }
        long excess = Math.floorMod(nanos, step);
        // Writers use the two ends of the range for infinity.
        if (nanos == Long.MAX_VALUE || nanos <= -Long.MAX_VALUE + excess) {
            throw outOfRange();
        }
        if (excess != 0 && !rounds) {
            throw new MalformedException("%s is finer than %s. Give the field a higher precision, or allow rounding."
                    .formatted(Instant.ofEpochSecond(0, nanos), field.type().notNull()));
        }
        rounded += excess == 0 ? 0 : 1;
        row.set(field, nanos - excess);
    }

    private long offsetAt(long nanos) throws MalformedException {
        LocalDateTime local = LocalDateTime.ofInstant(Instant.ofEpochSecond(0, nanos), ZoneOffset.UTC);
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
        if (offsets.size() != 1) {
            throw new MalformedException("%s comes %s in %s, whose clocks change then. Write the file in UTC."
                    .formatted(local, offsets.isEmpty() ? "never" : "twice", zone));
        }
        return offsets.get(0).getTotalSeconds() * SECOND;
    }

    private static MalformedException outOfRange() {
        return new MalformedException(
                "the time is outside the years 1677 to 2262, which a timestamp holds. Check its unit.");
    }
}
