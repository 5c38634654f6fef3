package dev.tailrace.files;

import dev.tailrace.core.row.BooleanField;
import dev.tailrace.core.row.BytesField;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Float64Field;
import dev.tailrace.core.row.Int32Field;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import java.math.BigDecimal;
import java.time.Instant;

/** Writes values in the forms that read back exactly. Only a decimal of more than 18 digits allocates. */
final class CellText {
    private static final int NARROW_DIGITS = 18;
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final int SECONDS_PER_DAY = 86_400;

    private byte[] raw = new byte[0];

    /** NULL is empty, and a decimal has no trailing zeros. */
    static String of(Row row, Field field) {
        StringBuilder text = new StringBuilder();
        new CellText().append(row, field, false, text);
        return text.toString();
    }

    void append(Row row, Field field, boolean fixedScale, StringBuilder text) {
        if (row.isNull(field)) {
            return;
        }
        if (field instanceof StringField string) {
            text.append(row.get(string));
        } else if (field instanceof DecimalField decimal) {
            appendDecimal(row, decimal, fixedScale, text);
        } else if (field instanceof TimestampField time) {
            appendTime(row.get(time), text);
        } else if (field instanceof Int64Field int64) {
            text.append(row.get(int64));
        } else if (field instanceof Int32Field int32) {
            text.append(row.get(int32));
        } else if (field instanceof Float64Field float64) {
            text.append(row.get(float64));
        } else if (field instanceof BooleanField bool) {
            text.append(row.get(bool));
        } else {
            appendHex(row, (BytesField) field, text);
        }
    }

    private void appendHex(Row row, BytesField field, StringBuilder text) {
        if (raw.length < row.length(field)) {
            raw = new byte[2 * row.length(field)];
        }
        int length = row.get(field, raw, 0);
        for (int i = 0; i < length; i++) {
            text.append(Character.forDigit((raw[i] >> 4) & 15, 16)).append(Character.forDigit(raw[i] & 15, 16));
        }
    }

    private static void appendDecimal(Row row, DecimalField field, boolean fixedScale, StringBuilder text) {
        if (field.type().precision() > NARROW_DIGITS) {
            BigDecimal value = row.getBigDecimal(field);
            text.append((fixedScale ? value : value.stripTrailingZeros()).toPlainString());
            return;
        }
        int scale = field.type().scale();
        long unscaled = row.get(field, scale);
        for (; !fixedScale && scale > 0 && unscaled % 10 == 0; scale--) {
            unscaled /= 10;
        }
        appendPadded(Math.abs(unscaled), scale + 1, unscaled < 0 ? text.append('-') : text);
        if (scale > 0) {
            text.insert(text.length() - scale, '.');
        }
    }

    /** As {@link Instant#toString}. */
    private static void appendTime(long epochNanos, StringBuilder text) {
        long seconds = Math.floorDiv(epochNanos, NANOS_PER_SECOND);
        int second = Math.floorMod(seconds, SECONDS_PER_DAY);
        appendDate((int) Math.floorDiv(seconds, SECONDS_PER_DAY), text);
        appendPadded(second / 3600, 2, text.append('T'));
        appendPadded(second / 60 % 60, 2, text.append(':'));
        appendPadded(second % 60, 2, text.append(':'));
        long fraction = Math.floorMod(epochNanos, NANOS_PER_SECOND);
        if (fraction > 0) {
            int digits = 9;
            for (; fraction % 1000 == 0; digits -= 3) {
                fraction /= 1000;
            }
            appendPadded(fraction, digits, text.append('.'));
        }
        text.append('Z');
    }

    /** Counts from 1 March 1600, so that a leap day ends its year, and that year its run of 4, 100 or 400. */
    private static void appendDate(int epochDay, StringBuilder text) {
        int days = epochDay + 135_080;
        int centuries = (4 * days + 3) / 146_097;
        days -= 146_097 * centuries / 4;
        int years = (4 * days + 3) / 1461;
        days -= 1461 * years / 4;
        int monthsFromMarch = (5 * days + 2) / 153;
        text.append(1600 + 100 * centuries + years + monthsFromMarch / 10);
        appendPadded((monthsFromMarch + 2) % 12 + 1, 2, text.append('-'));
        appendPadded(days - (153 * monthsFromMarch + 2) / 5 + 1, 2, text.append('-'));
    }

    private static void appendPadded(long value, int digits, StringBuilder text) {
        int start = text.length();
        text.append(value);
        while (text.length() - start < digits) {
            text.insert(start, '0');
        }
    }
}
