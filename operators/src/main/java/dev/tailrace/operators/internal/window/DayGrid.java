package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.time.Times;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.TreeMap;

/**
 * The days of a time zone, numbered by their dates. Asking the zone would allocate, so it holds how far each day's start is
 * from midnight in UTC, which changes under a thousand times in the years that timestamps cover.
 */
public final class DayGrid implements Grid {
    private static final long SECOND = 1_000_000_000;
    private static final long DAY_SECONDS = 86_400;
    private static final long DAY = DAY_SECONDS * SECOND;

    private final ZoneId zone;
    private final LocalTime startTime;
    /** The days from which each shift holds. */
    private final long[] days;

    private final long[] shifts;

    public DayGrid(ZoneId zone, LocalTime startTime) {
        this.zone = zone;
        this.startTime = startTime;
        TreeMap<Long, Long> changes = new TreeMap<>();
        changes.put(Long.MIN_VALUE, askZone(Times.START / DAY - 3));
        ZoneRules rules = zone.getRules();
        for (ZoneOffsetTransition change = rules.nextTransition(Instant.ofEpochSecond(0, Times.START));
                change != null && change.toEpochSecond() <= Times.END / SECOND;
                change = rules.nextTransition(change.getInstant())) {
            long near = Math.floorDiv(change.toEpochSecond(), DAY_SECONDS);
            for (long day = Math.max(near - 3, changes.lastKey() + 1); day <= near + 3; day++) {
                long shift = askZone(day);
                if (shift != changes.lastEntry().getValue()) {
                    changes.put(day, shift);
                }
            }
        }
        days = changes.keySet().stream().mapToLong(Long::longValue).toArray();
        shifts = changes.values().stream().mapToLong(Long::longValue).toArray();
    }

    @Override
    public long slice(long time, long origin) {
        long day = Steps.count(time, DAY, shift(time / DAY));
        while (start(day, 0) > time) {
            day--;
        }
        while (end(day, 0) <= time && end(day, 0) != Times.END) {
            day++;
        }
        return day;
    }

    @Override
    public long start(long window, long origin) {
        return Steps.time(window, DAY, shift(window));
    }

    @Override
    public long end(long window, long origin) {
        return start(window + 1, origin);
    }

    @Override
    public String toString() {
        return "days from %s in %s".formatted(startTime, zone);
    }

    private long shift(long day) {
        int found = Arrays.binarySearch(days, day);
        return shifts[found >= 0 ? found : -found - 2];
    }

    private long askZone(long day) {
        long start =
                ZonedDateTime.of(LocalDate.ofEpochDay(day), startTime, zone).toEpochSecond();
        return (start - day * DAY_SECONDS) * SECOND;
    }
}
