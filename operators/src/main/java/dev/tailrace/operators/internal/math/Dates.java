package dev.tailrace.operators.internal.math;

/**
 * The Gregorian calendar on plain ints. A <em>date</em> packs a year, a month and a day into one.
 *
 * <p>Inside, years start in March, which puts the leap day last and makes the lengths of the months repeat every five.
 */
public final class Dates {
    private static final int DAYS_IN_400_YEARS = 146_097;
    private static final int DAYS_FROM_MARCH_OF_YEAR_0_TO_1970 = 719_468;

    private Dates() {}

    /** Days since 1970. A day past the end of its month runs on into the next. */
    public static int epochDay(int year, int month, int day) {
        int marchYear = month <= 2 ? year - 1 : year;
        return daysBeforeYear(marchYear)
                + daysBeforeMonth((month + 9) % 12)
                + day
                - 1
                - DAYS_FROM_MARCH_OF_YEAR_0_TO_1970;
    }

    public static int date(int epochDay) {
        int days = epochDay + DAYS_FROM_MARCH_OF_YEAR_0_TO_1970;
        // Leap days are never two days ahead of their average, so the estimate is right or one too large.
        int marchYear = (int) ((days + 2) * 400L / DAYS_IN_400_YEARS);
        if (daysBeforeYear(marchYear) > days) {
            marchYear--;
        }
        int dayOfYear = days - daysBeforeYear(marchYear);
        int monthsSinceMarch = (5 * dayOfYear + 2) / 153;
        int month = (monthsSinceMarch + 2) % 12 + 1;
        int year = month <= 2 ? marchYear + 1 : marchYear;
        return year << 9 | month << 5 | (dayOfYear - daysBeforeMonth(monthsSinceMarch) + 1);
    }

    public static int year(int date) {
        return date >> 9;
    }

    public static int month(int date) {
        return (date >> 5) & 15;
    }

    public static int day(int date) {
        return date & 31;
    }

    private static int daysBeforeYear(int marchYear) {
        return 365 * marchYear + marchYear / 4 - marchYear / 100 + marchYear / 400;
    }

    private static int daysBeforeMonth(int monthsSinceMarch) {
        return (153 * monthsSinceMarch + 2) / 5;
    }
}
