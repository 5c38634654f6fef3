package dev.tailrace.files;

import org.jspecify.annotations.Nullable;

/** Takes apart a time of day and the zone that may follow it. */
final class ClockScanner {
    static final int NO_OFFSET = Integer.MIN_VALUE;

    private static final int SECONDS_PER_DAY = 86_400;
    private static final int MAX_OFFSET_SECONDS = 18 * 3600;

    private int hour;
    private int minute;
    private int second;
    private int nano;
    private boolean finerThanNanos;
    private int offsetSeconds;
    private @Nullable String zoneName;

    void midnight() {
        hour = 0;
        minute = 0;
        second = 0;
        nano = 0;
        finerThanNanos = false;
        offsetSeconds = NO_OFFSET;
        zoneName = null;
    }

    /**
     * Says whether the rest of the text is a time of day.
     *
     * @param afterDate whether a date leads straight into it, so that four digits can only be hours and minutes
     */
    boolean scan(TextCursor text, boolean afterDate) {
        midnight();
        int digits = text.digits();
        boolean found = (digits == 1 || digits == 2) ? punctuated(text, digits) : compact(text, digits, afterDate);
        return found
                && halfOfDay(text)
                && zone(text)
                && (minute | second) >= 0
                && minute < 60
                && second < 60
                && (hour < 24 || (secondOfDay() == SECONDS_PER_DAY && nano == 0));
    }

    int secondOfDay() {
        return hour * 3600 + minute * 60 + second;
    }

    int nano() {
        return nano;
    }

    boolean finerThanNanos() {
        return finerThanNanos;
    }

    /** East of UTC, or {@link #NO_OFFSET}. */
    int offsetSeconds() {
        return offsetSeconds;
    }

    /** A region or an abbreviation that stood in place of an offset. */
    @Nullable
    String zoneName() {
        return zoneName;
    }

    private boolean punctuated(TextCursor text, int digits) {
        hour = text.takeNumber(digits);
        char separator = text.peek();
        if (!text.takeAnyOf(":.")) {
            return false;
        }
        minute = text.takeNumber(2, 2);
        if (!text.take(separator)) {
            // 9.30 could as well be a number of hours.
            return separator == ':';
        }
        second = text.takeNumber(2, 2);
        // After a third colon, only three digits are surely milliseconds.
        return text.take(':') ? text.digits() == 3 && fraction(text) : !text.takeAnyOf(".,") || fraction(text);
    }

    private boolean compact(TextCursor text, int digits, boolean afterDate) {
        if (digits != 6 && digits != 9 && !(digits == 4 && afterDate)) {
            return false;
        }
        hour = text.takeNumber(2);
        minute = text.takeNumber(2);
        if (digits == 4) {
            return true;
        }
        second = text.takeNumber(2);
        return (digits == 6 && !text.takeAnyOf(".,")) || fraction(text);
    }

    private boolean fraction(TextCursor text) {
        int digits = text.digits();
        int kept = Math.min(digits, 9);
        nano = (int) (text.takeNumber(kept) * NumberParser.powerOfTen(9 - kept));
        for (int i = kept; i < digits; i++) {
            finerThanNanos |= text.takeNumber(1) != 0;
        }
        return digits > 0;
    }

    private boolean halfOfDay(TextCursor text) {
        text.takeSpaces();
        int start = text.position();
        boolean morning = text.takeWord("am") || text.takeWord("a.m.");
        boolean afternoon = !morning && (text.takeWord("pm") || text.takeWord("p.m."));
        if ((!morning && !afternoon) || (Character.isLetter(text.peek()) && text.peek() != 'Z')) {
            // A zone such as America/Chicago starts with the same letters.
            text.moveTo(start);
            return true;
        }
        boolean valid = hour >= 1 && hour <= 12;
        hour = hour % 12 + (afternoon ? 12 : 0);
        text.takeSpaces();
        return valid;
    }

    private boolean zone(TextCursor text) {
        if (text.atEnd()) {
            return true;
        }
        if (text.takeWord("z") || text.takeWord("utc") || text.takeWord("gmt")) {
            offsetSeconds = 0;
        }
        char sign = text.peek();
        if (text.takeAnyOf("+-") && !offset(text, sign == '-' ? -1 : 1)) {
            return false;
        }
        if (text.atEnd()) {
            return true;
        }
        if (offsetSeconds == NO_OFFSET) {
            zoneName = Character.isLetter(text.peek()) ? text.takeRest() : null;
            return zoneName != null;
        }
        // Java, Go and JavaScript name the zone after the offset, which has already said all that matters.
        boolean spaced = text.takeSpaces();
        return text.takeAnyOf("[(") || (spaced && Character.isLetter(text.peek()) && !isHalfOfDay(text));
    }

    private static boolean isHalfOfDay(TextCursor text) {
        return text.takeWord("pm")
                || text.takeWord("p.m")
                || text.takeWord("a.m")
                || (text.takeWord("am") && text.atEnd());
    }

    private boolean offset(TextCursor text, int sign) {
        boolean compact = text.digits() == 4;
        int hours = compact ? text.takeNumber(2) : text.takeNumber(1, 2);
        int minutes = compact || text.take(':') ? text.takeNumber(2, 2) : 0;
        offsetSeconds = sign * (hours * 3600 + minutes * 60);
        return (hours | minutes) >= 0 && minutes < 60 && Math.abs(offsetSeconds) <= MAX_OFFSET_SECONDS;
    }
}
