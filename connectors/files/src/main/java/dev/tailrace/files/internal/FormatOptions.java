package dev.tailrace.files.internal;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.TableOptions;
import dev.tailrace.files.Csv;
import dev.tailrace.files.CsvFormat;
import dev.tailrace.files.CsvSource;
import dev.tailrace.files.DateOrder;
import dev.tailrace.files.Json;
import dev.tailrace.files.JsonFormat;
import java.math.RoundingMode;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.function.Consumer;

/** Gives a table's {@code csv.*} and {@code json.*} options to the builders of those formats. */
final class FormatOptions {
    private static final String ZONE = "a time zone such as 'America/New_York'";

    private FormatOptions() {}

    static CsvSource.Builder csvFile(TableOptions table, CsvSource.Builder csv) {
        separator(table, "csv.", csv::separator);
        table.number("csv.skip-lines", count -> csv.skipLines(Math.toIntExact(count)));
        table.read("csv.charset", "an encoding such as 'UTF-8'", name -> csv.charset(Charset.forName(name)));
        table.read("csv.decimal-mark", "a point or a comma", mark -> csv.decimalMark(character(mark)));
        table.constant("csv.date-order", DateOrder.class, csv::dateOrder);
        table.constant("csv.rounding", RoundingMode.class, csv::rounding);
        table.timeUnit("csv.time-unit", csv::timeUnit);
        table.read("csv.time-zone", ZONE, zone -> csv.zone(ZoneId.of(zone)));
        table.number("source.rows-per-second", csv::rowsPerSecond);
        table.withPrefix("csv.column.").forEach(csv::column);
        // It is for writing, and a table may be both read and written.
        table.flag("csv.keep-formulas");
        return csv.optionName(CsvSource.Option.SEPARATOR, "'csv.field-delimiter'")
                .optionName(CsvSource.Option.CHARSET, "'csv.charset'")
                .optionName(CsvSource.Option.DECIMAL_MARK, "'csv.decimal-mark'")
                .optionName(CsvSource.Option.DATE_ORDER, "'csv.date-order'")
                .optionName(CsvSource.Option.TIME_UNIT, "'csv.time-unit'")
                .optionName(CsvSource.Option.ZONE, "'csv.time-zone'");
    }

    static Format csvMessages(TableOptions table, String prefix) {
        CsvFormat.Builder csv = Csv.formatBuilder();
        separator(table, prefix, csv::separator);
        table.read(prefix + "decimal-mark", "a point or a comma", mark -> csv.decimalMark(character(mark)));
        table.constant(prefix + "date-order", DateOrder.class, csv::dateOrder);
        table.constant(prefix + "rounding", RoundingMode.class, csv::rounding);
        table.timeUnit(prefix + "time-unit", csv::timeUnit);
        table.read(prefix + "time-zone", ZONE, zone -> csv.zone(ZoneId.of(zone)));
        // Messages are for programs, not for spreadsheets.
        return csv.keepFormulas().build();
    }

    static Format json(TableOptions table, String prefix) {
        JsonFormat.Builder json = Json.formatBuilder();
        table.read(prefix + "decimal-mark", "a point or a comma", mark -> json.decimalMark(character(mark)));
        table.constant(prefix + "date-order", DateOrder.class, json::dateOrder);
        table.constant(prefix + "rounding", RoundingMode.class, json::rounding);
        table.timeUnit(prefix + "time-unit", json::timeUnit);
        table.read(prefix + "time-zone", ZONE, zone -> json.zone(ZoneId.of(zone)));
        for (String column : table.withPrefix(prefix + "column.").keySet()) {
            table.read(prefix + "column." + column, "a path such as 'data.price'", path -> json.column(column, path));
        }
        table.withPrefix(prefix + "keep.").forEach((path, values) -> json.keep(path, values.split(";", -1)));
        return json.build();
    }

    static void separator(TableOptions table, String prefix, Consumer<Character> setter) {
        table.read(
                prefix + "field-delimiter",
                "one character that can separate cells",
                text -> setter.accept(character(text)));
    }

    private static char character(String text) {
        if (text.equals("\\t")) {
            return '\t';
        }
        if (text.length() != 1) {
            throw new IllegalArgumentException("That is not one character.");
        }
        return text.charAt(0);
    }
}
