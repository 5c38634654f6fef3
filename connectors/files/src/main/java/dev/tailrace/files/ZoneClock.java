package dev.tailrace.files;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the offset from UTC of times on a wall clock. It remembers the last minute, which most rows share. */
final class ZoneClock {
    private static final DateTimeFormatter ABBREVIATION = DateTimeFormatter.ofPattern("zzz", Locale.US);

    private final ZoneId zone;
    private final Messages messages;
    private long knownMinute = Long.MIN_VALUE;
    private @Nullable String knownName;
    private int knownOffset;

    ZoneClock(ZoneId zone, Messages messages) {
        this.zone = zone;
        this.messages = messages;
    }

    /**
     * @param localSecond the wall clock's reading, counted as if it were UTC
     * @param name the region or abbreviation that the time came with
     */
    int offsetSeconds(long localSecond, @Nullable String name) throws BadValue {
        if (name == null && zone instanceof ZoneOffset fixed) {
            return fixed.getTotalSeconds();
        }
        long minute = Math.floorDiv(localSecond, 60);
        if (minute != knownMinute || !Objects.equals(name, knownName)) {
            LocalDateTime local = LocalDateTime.ofEpochSecond(localSecond, 0, ZoneOffset.UTC);
            knownOffset = offset(local, name).getTotalSeconds();
            knownMinute = minute;
            knownName = name;
        }
        return knownOffset;
    }

    private ZoneOffset offset(LocalDateTime local, @Nullable String name) throws BadValue {
        if (name == null) {
            return onlyOffset(local, zone);
        }
        if (name.contains("/")) {
            try {
                return onlyOffset(local, ZoneId.of(name));
            } catch (DateTimeException e) {
                throw new BadValue("ends in a zone that is not known. Correct it.");
            }
        }
        // CST is Chicago, Shanghai or Havana, so an abbreviation counts only as one of the given zone's.
        for (ZoneOffset offset : zone.getRules().getValidOffsets(local)) {
            if (name.equalsIgnoreCase(
                    ABBREVIATION.format(local.toInstant(offset).atZone(zone)))) {
                return offset;
            }
        }
        throw new BadValue("ends in %s, which is not what the clocks of %s show then. Name its region with %s."
                .formatted(Messages.quote(name), describe(zone), messages.name(CsvSource.Option.ZONE)));
    }

    private ZoneOffset onlyOffset(LocalDateTime local, ZoneId region) throws BadValue {
        List<ZoneOffset> offsets = region.getRules().getValidOffsets(local);
        String option = messages.name(CsvSource.Option.ZONE);
        if (offsets.isEmpty()) {
            throw new BadValue(
                    "never happened in %s, where the clocks jumped past it. Check %s.".formatted(region, option));
        }
        if (offsets.size() > 1) {
            throw new BadValue(
                    "happened twice in %s, at %s and at %s. Add the offset to it, or give a fixed one with %s."
                            .formatted(region, offsets.get(0), offsets.get(1), option));
        }
        return offsets.get(0);
    }

    private static String describe(ZoneId zone) {
        return zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
    }
}
