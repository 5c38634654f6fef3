package dev.tailrace.files;

/** Takes apart a written time, in one cell or two, into {@link #date()} and {@link #clock()}. */
final class TimeScanner {
    private final TextCursor cursor = new TextCursor();
    private final DateScanner date = new DateScanner();
    private final ClockScanner clock = new ClockScanner();

    private boolean dateAlone;

    DateScanner date() {
        return date;
    }

    ClockScanner clock() {
        return clock;
    }

    /** Whether the last text ended with its date. */
    boolean wasDateAlone() {
        return dateAlone;
    }

    /** Says whether the text is a date, with or without a time of day. */
    boolean scan(CharSequence text) {
        cursor.reset(text);
        if (!date.scan(cursor)) {
            return false;
        }
        dateAlone = cursor.atEnd();
        if (dateAlone) {
            clock.midnight();
            return true;
        }
        // FIX has a hyphen here. After any other date it would start an offset.
        if (!cursor.takeAnyOf("Tt_:D,") && date.form() == DateScanner.Form.COMPACT) {
            cursor.take('-');
        }
        cursor.takeSpaces();
        return clock.scan(cursor, true);
    }

    /** Says whether the text is a date alone. Spreadsheets write one with a time of 00:00:00. */
    boolean scanDate(CharSequence text) {
        return scan(text)
                && clock.secondOfDay() == 0
                && clock.nano() == 0
                && clock.zoneName() == null
                && clock.offsetSeconds() == ClockScanner.NO_OFFSET;
    }

    boolean scanClock(CharSequence text) {
        cursor.reset(text);
        return clock.scan(cursor, false);
    }
}
