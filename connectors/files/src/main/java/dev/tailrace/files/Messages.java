package dev.tailrace.files;

import dev.tailrace.core.row.Field;
import java.util.Map;

/** The words for one file and its options. Immutable. */
record Messages(String file, Map<CsvSource.Option, String> optionNames, Map<String, String> columnOptionNames) {
    private static final int LONGEST_VALUE = 60;

    String name(CsvSource.Option option) {
        return optionNames.getOrDefault(
                option,
                switch (option) {
                    case CHARSET -> "charset(...)";
                    case DECIMAL_MARK -> "decimalMark('.') or decimalMark(',')";
                    case DATE_ORDER -> "dateOrder(MDY), dateOrder(DMY) or dateOrder(YMD)";
                    case TIME_UNIT -> "timeUnit(...)";
                    case ZONE -> "zone(...)";
                    case SEPARATOR -> "separator(...)";
                    case MAX_ROW_BYTES -> "the job's maxRowBytes(...)";
                });
    }

    String columnOption(Field field) {
        return columnOptionNames.getOrDefault(field.name(), "column(\"" + field.name() + "\", ...)");
    }

    String where(long line) {
        return file + ", line " + line;
    }

    /** A value from a file, made short and safe for a terminal or a log. */
    static String quote(CharSequence value) {
        StringBuilder text = new StringBuilder("'");
        value.codePoints().limit(LONGEST_VALUE).forEach(c -> {
            if (Character.isISOControl(c) || Character.getType(c) == Character.FORMAT) {
                text.append("\\u%04x".formatted(c));
            } else {
                text.appendCodePoint(c);
            }
        });
        return text.append(value.codePoints().count() > LONGEST_VALUE ? "...'" : "'")
                .toString();
    }
}
