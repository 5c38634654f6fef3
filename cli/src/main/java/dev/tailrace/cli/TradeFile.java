package dev.tailrace.cli;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.row.Schema;
import dev.tailrace.files.Content;
import dev.tailrace.files.Csv;
import dev.tailrace.files.CsvSource;
import dev.tailrace.files.DateOrder;
import dev.tailrace.files.FileSource;
import dev.tailrace.files.GrowingFileSource;
import dev.tailrace.files.Json;
import dev.tailrace.files.JsonFormat;
import java.io.IOException;
import java.io.InputStream;
import java.math.RoundingMode;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that say where a file of trades is and how to read it. */
final class TradeFile {
    /** Wide enough for wei, and for doubles printed in full at any price that is traded. */
    static final Schema SCHEMA = Schema.builder()
            .timestamp("time")
            .string("symbol")
            .nullable()
            .decimal("price", 38, 18)
            .decimal("qty", 38, 18)
            .build();

    private static final int MOST_JSON_BYTES = 16 << 20;
    private static final String STANDARD_INPUT = "standard input";
    private static final Map<String, TimeUnit> TIME_UNITS = Map.of(
            "s",
            TimeUnit.SECONDS,
            "ms",
            TimeUnit.MILLISECONDS,
            "us",
            TimeUnit.MICROSECONDS,
            "ns",
            TimeUnit.NANOSECONDS);

    @Parameters(paramLabel = "FILE", description = "A file of trades, gzipped or not, or - for standard input.")
    private Path file = Path.of("-");

    @Option(
            names = "--format",
            paramLabel = "NAME",
            description = "csv, json, parquet, itch or fix. Default: by the extension, or else csv.")
    private @Nullable FileFormat format;

    @Option(names = "--follow", description = "Wait for more lines at the end of a CSV or JSON file, until stopped.")
    private boolean follow;

    @Option(names = "--date", paramLabel = "YYYY-MM-DD", description = "The day of an ITCH file.")
    private @Nullable String date;

    @Option(
            names = "--keep",
            paramLabel = "KEY=VALUE",
            description = "Read only the JSON messages that have this. May be repeated.")
    private @Nullable List<String> keep;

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

    boolean isFollowed() {
        return follow;
    }

    /** Throws {@code IllegalArgumentException} if an option is wrong. */
    Trades trades(Console console, CommandSpec command, int maxRowBytes) throws IOException {
        if (!isStandardInput()) {
            checkReadable();
        }
        FileFormat chosen = format != null ? format : FileFormat.of(file);
        for (OptionSpec option : command.commandLine().getParseResult().matchedOptions()) {
            chosen.check(option.longestName());
        }
        if (follow) {
            checkFollowable();
        }
        return switch (chosen) {
            case CSV -> csv(console);
            case JSON -> json(console, maxRowBytes);
            case PARQUET -> ParquetTrades.of(regularFile("Parquet"), chosenColumns(), timeUnit(), zone(), console);
            case ITCH -> ItchTrades.of(regularFile("ITCH"), day());
            case FIX -> isStandardInput() ? FixTrades.of(console.in(), STANDARD_INPUT) : FixTrades.of(file);
        };
    }

    private Trades csv(Console console) {
        CsvSource.Builder source =
                isStandardInput() ? Csv.sourceBuilder(console.in(), STANDARD_INPUT) : Csv.sourceBuilder(file);
        describeCsv(
                source, console); // Also for a followed file, so that a wrong option is refused before the job starts.
        if (follow) {
            Source growing = GrowingFileSource.builder(file, Content.csv(each -> describeCsv(each, console)))
                    .build();
            return () -> growing;
        }
        return new CsvTrades(source.build());
    }

    private Trades json(Console console, int maxRowBytes) {
        JsonFormat.Builder lines = Json.formatBuilder().prefix().rounding(RoundingMode.HALF_EVEN);
        chosenColumns().forEach(lines::column);
        for (String condition : keep != null ? keep : List.<String>of()) {
            int equals = condition.indexOf('=');
            if (equals < 1) {
                throw new IllegalArgumentException(
                        "--keep is '%s'. Give a key and its value, like type=match.".formatted(condition));
            }
            lines.keep(condition.substring(0, equals), condition.substring(equals + 1));
        }
        timeUnit().ifPresent(lines::timeUnit);
        Optional.ofNullable(dateOrder).ifPresent(lines::dateOrder);
        zone().ifPresent(lines::zone);
        decimalMark().ifPresent(lines::decimalMark);
        JsonFormat json = lines.build();
        if (follow) {
            return new JsonTrades(
                    GrowingFileSource.builder(file, Content.lines(json)).build());
        }
        FileSource.Builder source = isStandardInput()
                ? FileSource.builder(console.in(), STANDARD_INPUT, json)
                : FileSource.builder(file, json);
        return new JsonTrades(source.maxLineBytes(Math.min(maxRowBytes, MOST_JSON_BYTES))
                .notices(console::say)
                .build());
    }

    private void describeCsv(CsvSource.Builder source, Console console) {
        chooseColumns(source);
        describeFormat(source);
        if (rate != null) {
            if (rate < 1) {
                throw new IllegalArgumentException("--rate is %d. Give 1 or more rows a second.".formatted(rate));
            }
            source.rowsPerSecond(rate);
        }
        source.rounding(RoundingMode.HALF_EVEN)
                .notices(console::say)
                .optionName(CsvSource.Option.SEPARATOR, "--separator")
                .optionName(CsvSource.Option.CHARSET, "--encoding")
                .optionName(CsvSource.Option.DECIMAL_MARK, "--decimal-mark point|comma")
                .optionName(CsvSource.Option.DATE_ORDER, "--date-order mdy|dmy|ymd")
                .optionName(CsvSource.Option.TIME_UNIT, "--time-unit s|ms|us|ns")
                .optionName(CsvSource.Option.ZONE, "--zone")
                .optionName(CsvSource.Option.MAX_ROW_BYTES, "--max-row-bytes");
    }

    private void chooseColumns(CsvSource.Builder source) {
        for (String field : ColumnNames.FIELDS) {
            source.aliases(field, ColumnNames.aliases(field)).columnOptionName(field, "--" + field);
        }
        chosenColumns().forEach(source.optional("symbol")::column);
    }

    private Map<String, String> chosenColumns() {
        Map<String, String> chosen = new HashMap<>();
        Optional.ofNullable(time).ifPresent(column -> chosen.put("time", column));
        Optional.ofNullable(price).ifPresent(column -> chosen.put("price", column));
        Optional.ofNullable(qty).ifPresent(column -> chosen.put("qty", column));
        Optional.ofNullable(symbol).ifPresent(column -> chosen.put("symbol", column));
        return chosen;
    }

    private void describeFormat(CsvSource.Builder source) {
        source.skipLines(skipLines);
        timeUnit().ifPresent(source::timeUnit);
        Optional.ofNullable(dateOrder).ifPresent(source::dateOrder);
        zone().ifPresent(source::zone);
        decimalMark().ifPresent(source::decimalMark);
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

    private Optional<TimeUnit> timeUnit() {
        return Optional.ofNullable(timeUnit).map(unit -> choice("--time-unit", unit, TIME_UNITS, "s, ms, us or ns"));
    }

    private Optional<ZoneId> zone() {
        return Optional.ofNullable(zone)
                .map(id ->
                        parsed("--zone", id, ZoneId::of, "a region like America/New_York, or an offset like +01:00"));
    }

    private Optional<Character> decimalMark() {
        Map<String, Character> marks = Map.of("point", '.', ".", '.', "comma", ',', ",", ',');
        return Optional.ofNullable(decimalMark).map(mark -> choice("--decimal-mark", mark, marks, "point or comma"));
    }

    private LocalDate day() {
        if (date == null) {
            throw new IllegalArgumentException(
                    "ITCH messages have no date. Give the day of the file, like --date 2020-01-30.");
        }
        return parsed("--date", date, LocalDate::parse, "a day like 2020-01-30");
    }

    private Path regularFile(String reader) {
        if (isStandardInput() || !Files.isRegularFile(file)) {
            throw new IllegalArgumentException(
                    reader + " is read only from a regular file. Save it, and name that file.");
        }
        return file;
    }

    private void checkFollowable() throws IOException {
        try (InputStream start = Files.newInputStream(regularFile("With --follow, input"))) {
            if (start.read() == 0x1F && start.read() == 0x8B) {
                throw new IllegalArgumentException(
                        "--follow cannot read gzip. Unpack %s, or leave --follow out.".formatted(file));
            }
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
