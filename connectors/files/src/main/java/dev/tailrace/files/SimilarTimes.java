package dev.tailrace.files;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reads a time that differs little from one that {@link TimeParser} has read: a count in the same unit, or a written time
 * in the same minute. The calendar, the zone and every doubt stay with that parser, which gets all that is declined here.
 *
 * <p>Arrays must have eight bytes to spare after the text.
 */
final class SimilarTimes {
    static final long DECLINED = Long.MIN_VALUE;

    private static final long SECOND = 1_000_000_000;
    /** Well inside the years 1980 to 2261, in which a count shows its unit. */
    private static final long EARLIEST_COUNT = 316_000_000 * SECOND;

    private static final long LATEST = 9_200_000_000L * SECOND;
    /** Nine stands for a digit, and a question mark for any byte. */
    private static final String SHAPE = "99??????99?99:99:99";

    private static final int SECONDS_AT = 17;

    private final boolean countMayBeDate;
    private long nanosPerCount;
    private long leastCount = 1;
    private long mostCount;

    // The first sixteen bytes of the last written time, what followed its seconds, and the start of its minute.
    private long firstWord;
    private long secondWord;
    private long suffix;
    private int suffixLength;
    private long minute = DECLINED;

    SimilarTimes(@Nullable TimeUnit unit, @Nullable DateOrder order) {
        countMayBeDate = order == DateOrder.YMD;
        if (unit != null) {
            nanosPerCount = unit.toNanos(1);
            mostCount = LATEST / nanosPerCount;
            leastCount = 0;
        }
    }

    /** Nanoseconds since the epoch, or {@link #DECLINED}. */
    long parse(byte[] bytes, int from, int to) {
        if (to - from < SHAPE.length() || bytes[from + SECONDS_AT - 1] != ':') {
            long count = EightBytes.digits(bytes, from, to);
            return count >= leastCount && count <= mostCount ? count * nanosPerCount : DECLINED;
        }
        int end = to - suffixLength;
        if (minute == DECLINED
                || EightBytes.at(bytes, from) != firstWord
                || EightBytes.at(bytes, from + Long.BYTES) != secondWord
                || suffix(bytes, end, suffixLength) != suffix) {
            return DECLINED;
        }
        long nanos = withinMinute(bytes, from + SECONDS_AT, end);
        return nanos < 0 ? DECLINED : minute + nanos;
    }

    /** Takes note of what the full parser made of this text. */
    void learn(byte[] bytes, int from, int to, long nanos) {
        if (nanos < -LATEST || nanos > LATEST) {
            return;
        }
        if (hasShape(bytes, from, to)) {
            learnMinute(bytes, from, to, nanos);
        } else if (leastCount > 0 && !countMayBeDate) {
            learnUnit(EightBytes.digits(bytes, from, to), nanos);
        }
    }

    private void learnUnit(long count, long nanos) {
        for (long unit = 1; unit <= SECOND && nanos >= EARLIEST_COUNT; unit *= 1000) {
            if (nanos % unit == 0 && nanos / unit == count) {
                nanosPerCount = unit;
                leastCount = EARLIEST_COUNT / unit;
                mostCount = LATEST / unit;
            }
        }
    }

    private void learnMinute(byte[] bytes, int from, int to, long nanos) {
        int end = from + SHAPE.length();
        while (end < to && (bytes[end] == '.' || NumberParser.isDigit((char) bytes[end]))) {
            end++;
        }
        long within = withinMinute(bytes, from + SECONDS_AT, end);
        boolean zoneFollows = end == to || bytes[end] == 'Z' || bytes[end] == '+' || bytes[end] == '-';
        // 24:00:00 is a time, but 24:00:01 is not.
        boolean endOfDay = bytes[from + 11] == '2' && bytes[from + 12] == '4';
        if (within >= 0 && zoneFollows && to - end < Long.BYTES && !endOfDay) {
            firstWord = EightBytes.at(bytes, from);
            secondWord = EightBytes.at(bytes, from + Long.BYTES);
            suffixLength = to - end;
            suffix = suffix(bytes, end, suffixLength);
            minute = nanos - within;
        }
    }

    /** Reads seconds like 01 or 01.250 as nanoseconds, or returns -1. */
    private static long withinMinute(byte[] bytes, int from, int to) {
        long seconds = EightBytes.digits(EightBytes.at(bytes, from), 2);
        if (seconds < 0 || seconds >= 60) {
            return -1;
        }
        if (to == from + 2) {
            return seconds * SECOND;
        }
        int decimals = to - from - 3;
        long fraction = bytes[from + 2] == '.' && decimals <= 9 ? EightBytes.digits(bytes, from + 3, to) : -1;
        return fraction < 0 ? -1 : seconds * SECOND + fraction * NumberParser.powerOfTen(9 - decimals);
    }

    private static long suffix(byte[] bytes, int from, int length) {
        return EightBytes.at(bytes, from) & ((1L << (Byte.SIZE * length)) - 1);
    }

    private static boolean hasShape(byte[] bytes, int from, int to) {
        boolean fits = to - from >= SHAPE.length() && (bytes[from + 10] == 'T' || bytes[from + 10] == ' ');
        for (int i = 0; fits && i < SHAPE.length(); i++) {
            char wanted = SHAPE.charAt(i);
            char found = (char) bytes[from + i];
            fits = wanted == '9' ? NumberParser.isDigit(found) : wanted == '?' || wanted == found;
        }
        return fits;
    }
}
