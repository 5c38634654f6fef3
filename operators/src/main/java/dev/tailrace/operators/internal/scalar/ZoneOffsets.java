package dev.tailrace.operators.internal.scalar;

import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A time zone's offsets over all the years that timestamps cover, which takes under a thousand entries. Asking {@link
 * ZoneRules} for each row would allocate.
 */
final class ZoneOffsets {
    private static final Instant EARLIEST = Instant.ofEpochSecond(0, Long.MIN_VALUE);
    private static final Instant LATEST = Instant.ofEpochSecond(0, Long.MAX_VALUE);

    /** The seconds since the epoch at which the offset changes. */
    private final long[] changes;
    /** In seconds: before each change, and after the last. */
    private final int[] offsets;

    ZoneOffsets(ZoneId zone) {
        ZoneRules rules = zone.getRules();
        LongStream.Builder allChanges = LongStream.builder();
        IntStream.Builder allOffsets =
                IntStream.builder().add(rules.getOffset(EARLIEST).getTotalSeconds());
        for (ZoneOffsetTransition change = rules.nextTransition(EARLIEST);
                change != null && !change.getInstant().isAfter(LATEST);
                change = rules.nextTransition(change.getInstant())) {
            allChanges.add(change.toEpochSecond());
            allOffsets.add(change.getOffsetAfter().getTotalSeconds());
        }
        changes = allChanges.build().toArray();
        offsets = allOffsets.build().toArray();
    }

    /** What the zone's clocks show, as seconds since they showed the start of 1970. */
    long localSecond(long epochSecond) {
        int found = Arrays.binarySearch(changes, epochSecond);
        return epochSecond + offsets[found >= 0 ? found + 1 : -found - 1];
    }
}
