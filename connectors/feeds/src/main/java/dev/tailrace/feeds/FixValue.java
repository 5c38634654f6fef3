package dev.tailrace.feeds;

import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.row.BooleanField;
import dev.tailrace.core.row.BytesField;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Int32Field;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDate;

/** The value of one field, as ISO 8859-1 text that is reused, and its conversion to a column's type. */
final class FixValue implements CharSequence {
    private static final int MAX_NUMBER_BYTES = 100;
    private static final int MAX_QUOTED = 40;
    private static final String TIME_SHAPE = "00000000-00:00:00.000000000000";
    private static final int WHOLE_SECONDS = 17;
    private static final long NANOS = 1_000_000_000;

    private byte[] bytes = new byte[0];
    private int from;
    private int to;
    private int cachedDate = -1;
    private long cachedDay;

    void set(RowBuilder row, Field field, int tag, byte[] message, int start, int end) throws MalformedException {
        bytes = message;
        from = start;
        to = end;
        try {
            if (field instanceof StringField text) {
                row.set(text, this);
            } else if (field instanceof DecimalField decimal) {
                setDecimal(row, decimal);
            } else if (field instanceof TimestampField time) {
                row.set(time, time());
            } else if (field instanceof Int64Field number) {
                row.set(number, Long.parseLong(this, 0, length(), 10));
            } else if (field instanceof Int32Field number) {
                row.set(number, Integer.parseInt(this, 0, length(), 10));
            } else if (field instanceof BooleanField flag) {
                require(length() == 1 && (charAt(0) == 'Y' || charAt(0) == 'N'), "Give Y or N.");
                row.set(flag, charAt(0) == 'Y');
            } else {
                row.set((BytesField) field, bytes, from, length());
            }
        } catch (NumberFormatException e) {
            throw refusal(field, tag, "Give a whole number in its range.");
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            throw refusal(field, tag, String.valueOf(e.getMessage()));
        }
    }

    private void setDecimal(RowBuilder row, DecimalField field) {
        boolean negative = bytes[from] == '-';
        long unscaled = 0;
        int digits = 0;
        int point = -1;
        for (int at = negative ? from + 1 : from; at < to; at++) {
            if (bytes[at] == '.' && point < 0) {
                point = digits;
            } else {
                require(FixFrame.isDigit(bytes[at]), "Give digits, with an optional minus and point.");
                unscaled = 10 * unscaled + bytes[at] - '0';
                digits++;
            }
        }
        require(digits > 0 && digits <= MAX_NUMBER_BYTES, "Give 1 to 100 digits.");
        if (digits > 18) {
            row.set(field, new BigDecimal(toString()));
        } else {
            row.set(field, negative ? -unscaled : unscaled, point < 0 ? 0 : digits - point);
        }
    }

    private long time() {
        int length = length();
        boolean shaped = length == WHOLE_SECONDS || (length > WHOLE_SECONDS + 1 && length <= TIME_SHAPE.length());
        for (int i = 0; shaped && i < length; i++) {
            char wanted = TIME_SHAPE.charAt(i);
            shaped = wanted == '0' ? FixFrame.isDigit(bytes[from + i]) : bytes[from + i] == wanted;
        }
        require(shaped, "Give YYYYMMDD-HH:MM:SS, with an optional fraction.");
        int date = digits(0, 8);
        if (date != cachedDate) {
            cachedDay =
                    LocalDate.of(date / 10_000, date / 100 % 100, date % 100).toEpochDay();
            cachedDate = date;
        }
        int hour = digits(9, 2);
        int minute = digits(12, 2);
        int second = digits(15, 2);
        require(
                hour < 24 && minute < 60 && (second < 60 || (second == 60 && minute == 59)),
                "There is no such time of day.");
        require(digits(27, 3) == 0, "It is finer than a nanosecond.");
        long seconds = cachedDay * 86_400 + hour * 3_600L + minute * 60L + second;
        require(Math.abs(seconds) < Long.MAX_VALUE / NANOS, "Give a year from 1678 to 2261.");
        return seconds * NANOS + digits(18, 9);
    }

    /** Digits beyond the end count as zeros. */
    private int digits(int offset, int count) {
        int value = 0;
        for (int at = from + offset; at < from + offset + count; at++) {
            value = 10 * value + (at < to ? bytes[at] - '0' : 0);
        }
        return value;
    }

    private static void require(boolean condition, String cure) {
        if (!condition) {
            throw new IllegalArgumentException(cure);
        }
    }

    private MalformedException refusal(Field field, int tag, String cure) {
        String shown = subSequence(0, Math.min(length(), MAX_QUOTED)).toString().replaceAll("[^ -~]", "?");
        return new MalformedException(
                "Tag %d is '%s', which does not suit column '%s'. %s".formatted(tag, shown, field.name(), cure));
    }

    @Override
    public int length() {
        return to - from;
    }

    @Override
    public char charAt(int index) {
        return (char) (bytes[from + index] & 0xFF);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return new String(bytes, from + start, end - start, StandardCharsets.ISO_8859_1);
    }

    @Override
    public String toString() {
        return subSequence(0, length()).toString();
    }
}
