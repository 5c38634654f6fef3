package dev.tailrace.files;

import java.time.Month;
import java.time.Year;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a date apart. Its numbers are kept as written, because which is the month may not be known yet. */
final class DateScanner {
    /** What {@link #epochDay} gives for a date that is not in the calendar. */
    static final long NO_SUCH_DAY = Long.MIN_VALUE;

    enum Form {
        /** Year, month and day are known: the year came first, or the month had a name. */
        SETTLED,
        /** Eight digits, year first. */
        COMPACT,
        /** 01/06/1987 */
        YEAR_LAST,
        /** 01/06/87 */
        SHORT_YEAR,
        /** 06-Jan-87 */
        NAMED_SHORT_YEAR
    }

    private static final List<String> MONTHS = List.of(
            "january",
            "february",
            "march",
            "april",
            "may",
            "june",
            "july",
            "august",
            "september",
            "october",
            "november",
            "december");
    private static final List<String> WEEKDAYS =
            List.of("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday");
    private static final String SEPARATORS = "-/.";
    /** As in POSIX, 69 is 1969 and 68 is 2068. */
    private static final int FIRST_SHORT_YEAR = 69;

    private static final int DAYS_BEFORE_1970 = 719_162;

    private Form form = Form.SETTLED;
    private int first;
    private int second;
    private int third;

    /** Says whether a date stands at the cursor, and moves past it. */
    boolean scan(TextCursor text) {
        if (!NumberParser.isDigit(text.peek()) && text.takeName(WEEKDAYS) >= 0) {
            skipPunctuation(text);
        }
        int digits = text.digits();
        if (digits >= 8) {
            return set(Form.COMPACT, text.takeNumber(4), text.takeNumber(2), text.takeNumber(2));
        }
        return switch (digits) {
            case 0 -> monthNameFirst(text);
            case 1, 2 -> shortNumberFirst(text, digits);
            case 4 -> yearFirst(text);
            default -> false;
        };
    }

    Form form() {
        return form;
    }

    /** The one order in which a date with its year last exists, if there is just one. */
    @Nullable
    DateOrder provenOrder() {
        boolean monthFirst = epochDay(DateOrder.MDY) != NO_SUCH_DAY;
        boolean dayFirst = epochDay(DateOrder.DMY) != NO_SUCH_DAY;
        if (form != Form.YEAR_LAST || monthFirst == dayFirst) {
            return null;
        }
        return monthFirst ? DateOrder.MDY : DateOrder.DMY;
    }

    /** Whether different orders give different days. */
    boolean isAmbiguous() {
        return form == Form.SHORT_YEAR
                || (form == Form.YEAR_LAST && first != second && first * second > 0 && first <= 12 && second <= 12);
    }

    /** Days since 1970-01-01. The order counts only where the form leaves it open. */
    long epochDay(DateOrder order) {
        return switch (form) {
            case SETTLED, COMPACT -> epochDay(first, second, third);
            case YEAR_LAST ->
                switch (order) {
                    case MDY -> epochDay(third, first, second);
                    case DMY -> epochDay(third, second, first);
                    case YMD -> NO_SUCH_DAY;
                };
            case SHORT_YEAR, NAMED_SHORT_YEAR -> {
                if (order == DateOrder.YMD) {
                    yield epochDay(fullYear(first), second, third);
                }
                yield (order == DateOrder.MDY && form == Form.SHORT_YEAR)
                        ? epochDay(fullYear(third), first, second)
                        : epochDay(fullYear(third), second, first);
            }
        };
    }

    private boolean yearFirst(TextCursor text) {
        int year = text.takeNumber(4);
        char separator = text.peek();
        if (!text.takeAnyOf(SEPARATORS) && !text.take(' ')) {
            return false;
        }
        int month = NumberParser.isDigit(text.peek()) ? text.takeNumber(1, 2) : monthName(text);
        return text.take(separator) && set(Form.SETTLED, year, month, text.takeNumber(1, 2));
    }

    private boolean shortNumberFirst(TextCursor text, int digits) {
        int leading = text.takeNumber(digits);
        char separator = text.peek();
        if (text.takeAnyOf(SEPARATORS) && text.digits() > 0) {
            int middle = text.takeNumber(1, 2);
            return text.take(separator)
                    && set(text.digits() == 4 ? Form.YEAR_LAST : Form.SHORT_YEAR, leading, middle, year(text));
        }
        skipOrdinal(text);
        text.takeSpaces();
        int month = monthName(text);
        skipPunctuation(text);
        return text.digits() == 4
                ? set(Form.SETTLED, year(text), month, leading)
                : set(Form.NAMED_SHORT_YEAR, leading, month, year(text));
    }

    private boolean monthNameFirst(TextCursor text) {
        int month = monthName(text);
        skipPunctuation(text);
        int day = text.takeNumber(1, 2);
        skipOrdinal(text);
        skipPunctuation(text);
        return set(Form.SETTLED, text.takeNumber(4, 4), month, day);
    }

    private boolean set(Form form, int first, int second, int third) {
        this.form = form;
        this.first = first;
        this.second = second;
        this.third = third;
        return (first | second | third) >= 0;
    }

    private static int year(TextCursor text) {
        return text.digits() == 4 ? text.takeNumber(4) : text.takeNumber(2, 2);
    }

    private static int monthName(TextCursor text) {
        int index = text.takeName(MONTHS);
        return index < 0 ? -1 : index + 1;
    }

    private static void skipOrdinal(TextCursor text) {
        if (!text.takeWord("st") && !text.takeWord("nd") && !text.takeWord("rd")) {
            text.takeWord("th");
        }
    }

    private static void skipPunctuation(TextCursor text) {
        text.takeAnyOf(SEPARATORS);
        text.take(',');
        text.takeSpaces();
    }

    private static int fullYear(int twoDigits) {
        return twoDigits + (twoDigits >= FIRST_SHORT_YEAR ? 1900 : 2000);
    }

    private static long epochDay(int year, int month, int day) {
        boolean leap = Year.isLeap(year);
        if (year < 1
                || month < 1
                || month > 12
                || day < 1
                || day > Month.of(month).length(leap)) {
            return NO_SUCH_DAY;
        }
        long years = year - 1L;
        long daysBeforeYear = 365 * years + years / 4 - years / 100 + years / 400;
        return daysBeforeYear + Month.of(month).firstDayOfYear(leap) + day - 2 - DAYS_BEFORE_1970;
    }
}
