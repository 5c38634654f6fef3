package dev.tailrace.cli;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.row.Schema;
import dev.tailrace.files.Csv;
import dev.tailrace.files.CsvSource;
import dev.tailrace.files.DateOrder;
import java.math.RoundingMode;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that say where a CSV file of trades is and how to read it. */
final class TradeFile {
    /** Wide enough for wei, and for doubles printed in full at any price that is traded. */
    static final Schema SCHEMA = Schema.builder()
            .timestamp("time")
            .string("symbol")
            .nullable()
            .decimal("price", 38, 18)
            .decimal("qty", 38, 18)
            .build();

    private static final Map<String, TimeUnit> TIME_UNITS = Map.of(
            "s",
            TimeUnit.SECONDS,
            "ms",
            TimeUnit.MILLISECONDS,
            "us",
            TimeUnit.MICROSECONDS,
            "ns",
            TimeUnit.NANOSECONDS);

    @Parameters(paramLabel = "FILE", description = "A CSV file of trades, gzipped or not, or - for standard input.")
    private Path file = Path.of("-");

    @Option(names = "--time", paramLabel = "COL", description = "The column of times. A+B joins a date and a time.")
    private @Nullable String time;

    @Option(names = "--price", paramLabel = "COL", description = "The column of prices.")
    private @Nullable String price;

    @Option(names = "--qty", paramLabel = "COL", description = "The column of quantities.")
    private @Nullable String qty;

    @Option(names = "--symbol", paramLabel = "COL", description = "The column of symbols, if there is one.")
    private @Nullable String symbol;

    @Option(names = "--time-unit", paramLabel = "s|ms|us|ns", description = "What times that are plain numbers count.")
    private @Nullable String timeUnit;

    @Option(names = "--date-order", paramLabel = "mdy|dmy|ymd", description = "How to read a date like 01/06/1987.")
    private @Nullable DateOrder dateOrder;

    @Option(
            names = "--zone",
            paramLabel = "ID",
            description = "The zone of times that name none, like America/New_York or +01:00. Default: UTC.")
    private @Nullable String zone;

    @Option(names = "--decimal-mark", paramLabel = "point|comma", description = "How to read a number like 1,234.")
    private @Nullable String decimalMark;

    @Option(names = "--separator", paramLabel = "CHAR", description = "What parts the cells, if not , ; | or tab.")
    private @Nullable String separator;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The file's encoding, if not UTF-8, UTF-16 or Windows-1252.")
    private @Nullable String encoding;

    @Option(names = "--skip-lines", paramLabel = "N", description = "Ignore the first N lines.")
    private int skipLines;

    @Option(
            names = "--rate",
            paramLabel = "ROWS_PER_SECOND",
            description = "Read no faster than this. Default: no limit.")
    private @Nullable Long rate;

    /** Null for standard input. */
    @Nullable
    Path namedFile() {
        return isStandardInput() ? null : file;
    }

    /** The file itself, or the system's name for standard input. */
    Path path(Console console) {
        return isStandardInput() ? console.inPath() : file;
    }

    /** Throws {@code IllegalArgumentException} if an option is wrong. */
    CsvSource source(Console console) {
        if (!isStandardInput()) {
            checkReadable();
        }
        CsvSource.Builder source =
                isStandardInput() ? Csv.sourceBuilder(console.in(), "standard input") : Csv.sourceBuilder(file);
        chooseColumns(source);
        describeFormat(source);
        if (rate != null) {
            if (rate < 1) {
                throw new IllegalArgumentException("--rate is %d. Give 1 or more rows a second.".formatted(rate));
            }
            source.rowsPerSecond(rate);
        }
        return source.rounding(RoundingMode.HALF_EVEN)
                .notices(console::say)
                .optionName(CsvSource.Option.SEPARATOR, "--separator")
                .optionName(CsvSource.Option.CHARSET, "--encoding")
                .optionName(CsvSource.Option.DECIMAL_MARK, "--decimal-mark point|comma")
                .optionName(CsvSource.Option.DATE_ORDER, "--date-order mdy|dmy|ymd")
                .optionName(CsvSource.Option.TIME_UNIT, "--time-unit s|ms|us|ns")
                .optionName(CsvSource.Option.ZONE, "--zone")
                .optionName(CsvSource.Option.MAX_ROW_BYTES, "--max-row-bytes")
                .build();
    }

    private void chooseColumns(CsvSource.Builder source) {
        source.aliases(
                        "time",
                        "timestamp",
                        "ts",
                        "datetime",
                        "date and time",
                        "date+time",
                        "date",
                        "trade time",
                        "transact time",
                        "event time",
                        "ts event")
                .aliases("price", "px", "trade price", "last", "last price", "last px")
                .aliases(
                        "qty",
                        "quantity",
                        "size",
                        "volume",
                        "vol",
                        "amount",
                        "shares",
                        "trade size",
                        "last qty",
                        "last size")
                .aliases("symbol", "sym", "ticker", "instrument", "pair", "product id")
                .optional("symbol");
        chooseColumn(source, "time", time);
        chooseColumn(source, "price", price);
        chooseColumn(source, "qty", qty);
        chooseColumn(source, "symbol", symbol);
    }

    private static void chooseColumn(CsvSource.Builder source, String field, @Nullable String column) {
        source.columnOptionName(field, "--" + field);
        if (column != null) {
            source.column(field, column);
        }
    }

    private void describeFormat(CsvSource.Builder source) {
        source.skipLines(skipLines);
        if (timeUnit != null) {
            source.timeUnit(choice("--time-unit", timeUnit, TIME_UNITS, "s, ms, us or ns"));
        }
        if (dateOrder != null) {
            source.dateOrder(dateOrder);
        }
        if (zone != null) {
            source.zone(parsed("--zone", zone, ZoneId::of, "a region like America/New_York, or an offset like +01:00"));
        }
        if (decimalMark != null) {
            Map<String, Character> marks = Map.of("point", '.', ".", '.', "comma", ',', ",", ',');
            source.decimalMark(choice("--decimal-mark", decimalMark, marks, "point or comma"));
        }
        if (separator != null) {
            Map<String, Character> words = Map.of("tab", '\t', "\\t", '\t', "space", ' ');
            source.separator(
                    separator.length() == 1
                            ? separator.charAt(0)
                            : choice("--separator", separator, words, "one character, tab or space"));
        }
        if (encoding != null) {
            source.charset(
                    parsed("--encoding", encoding, Charset::forName, "a name like UTF-8, Shift_JIS or windows-1251"));
        }
    }

    private void checkReadable() {
        if (Files.isDirectory(file)) {
            throw new IllegalArgumentException(file + " is a folder. Name a file in it.");
        }
        if (!Files.isReadable(file)) {
            String cause = Files.exists(file) ? "permission is denied" : "there is no such file";
            throw new IllegalArgumentException("Cannot read %s: %s.".formatted(file, cause));
        }
    }

    private boolean isStandardInput() {
        return file.toString().equals("-");
    }

    private static <T> T choice(String option, String value, Map<String, T> choices, String wanted) {
        return parsed(option, value, word -> requireNonNull(choices.get(word.toLowerCase(Locale.ROOT))), wanted);
    }

    private static <T> T parsed(String option, String value, Function<String, T> parser, String wanted) {
        try {
            return parser.apply(value);
        } catch (RuntimeException e) {
            throw new IllegalArgumentException("%s is '%s'. Give %s.".formatted(option, value, wanted), e);
        }
    }
}
