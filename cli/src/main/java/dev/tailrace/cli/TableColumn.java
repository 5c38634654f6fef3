package dev.tailrace.cli;

import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.Locale;

/** One column of a {@link Table}. Its width and its number of decimals only ever grow. */
final class TableColumn {
    private static final DateTimeFormatter DATE =
            DateTimeFormatter.ofPattern("uuuu-MM-dd ", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final DateTimeFormatter CLOCK =
            DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final long DAY_NANOS = Duration.ofDays(1).toNanos();

    private final Field field;
    private final boolean numeric;
    private int wholeWidth;
    private int decimals;

    TableColumn(Field field) {
        this.field = field;
        numeric = !(field instanceof StringField || field instanceof TimestampField);
        decimals = field.name().equals(CommandBars.VWAP) ? field.type().scale() : 0;
    }

    void makeRoomFor(Row row) {
        wholeWidth = Math.max(wholeWidth, displayWidth(whole(row)));
        decimals = Math.max(decimals, fraction(row).length());
    }

    String heading() {
        return padded(field.name());
    }

    String cell(Row row) {
        String fraction = fraction(row);
        boolean plain = decimals == 0 || row.isNull(field);
        return padded(whole(row) + (plain ? "" : "." + fraction + "0".repeat(decimals - fraction.length())));
    }

    /** The value up to its decimal point. */
    private String whole(Row row) {
        Object value = row.getObject(field);
        if (value instanceof Instant time) {
            return (repeatsDate(row) ? "" : DATE.format(time)) + CLOCK.format(time);
        }
        if (value instanceof BigDecimal number) {
            return (number.signum() < 0 ? "-" : "") + number.abs().toBigInteger();
        }
        return value == null
                ? ""
                : Console.printable(
                        value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value.toString());
    }

    /** The digits after the point, without trailing zeros. */
    private String fraction(Row row) {
        Object value = row.getObject(field);
        if (value instanceof Instant time) {
            value = BigDecimal.valueOf(time.get(ChronoField.NANO_OF_SECOND), 9);
        }
        String digits =
                value instanceof BigDecimal number ? number.stripTrailingZeros().toPlainString() : "";
        return digits.contains(".") ? digits.substring(digits.indexOf('.') + 1) : "";
    }

    /** The end of a window that is shorter than a day needs no date beside its start's. */
    private boolean repeatsDate(Row row) {
        return field.name().equals("window_end")
                && row.schema().has("window_start")
                && row.schema().field("window_start") instanceof TimestampField start
                && !row.isNull(start)
                && row.get((TimestampField) field) - row.get(start) < DAY_NANOS;
    }

    private String padded(String text) {
        int width = Math.max(field.name().length(), wholeWidth + (decimals == 0 ? 0 : 1 + decimals));
        String padding = " ".repeat(width - displayWidth(text));
        return numeric ? padding + text : text + padding;
    }

    /** Terminals give two cells to East Asian characters and emoji, and none to accents. */
    private static int displayWidth(String text) {
        return text.codePoints()
                .map(c -> Character.getType(c) == Character.NON_SPACING_MARK ? 0 : isWide(c) ? 2 : 1)
                .sum();
    }

    private static boolean isWide(int c) {
        return (c >= 0x2E80 && c <= 0xD7A3) || (c >= 0xFF01 && c <= 0xFF60) || c >= 0x1F300;
    }
}
