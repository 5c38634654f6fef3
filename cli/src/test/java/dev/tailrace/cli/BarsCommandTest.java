package dev.tailrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BarsCommandTest {
    private static final String HEADER = "symbol,window_start,window_end,open,high,low,close,volume,vwap,trades";
    private static final String TRADES = """
            time,ticker,price,size
            2024-03-15T09:30:05Z,B,101,1
            2024-03-15T09:30:02Z,B,99.50,2
            2024-03-15T09:31:00Z,A,7,0
            """;

    @TempDir
    Path folder;

    private record Trade(long millis, String symbol, BigDecimal price, BigDecimal qty) {}

    @Test
    void obviousColumnsNeedNoOption() throws IOException {
        assertThat(Run.of("bars", file(TRADES), "--window 1m")).isEqualTo(new Run(0, HEADER + """

                B,2024-03-15T09:30:00Z,2024-03-15T09:31:00Z,99.5,101,99.5,101,3,100.0000000000,2
                A,2024-03-15T09:31:00Z,2024-03-15T09:32:00Z,7,7,7,7,0,,1
                """, ""));
    }

    @Test
    void standardOutputByNameIsNotOpenedAnew() throws IOException {
        assertThat(Run.of("bars", file(TRADES), "--window 1m --out /dev/stdout"))
                .isEqualTo(Run.of("bars", file(TRADES), "--window 1m"));
    }

    @Property(tries = 10, seed = "1")
    void aFileInAnyOrderGivesTheBarsOfAPlainComputation(@ForAll long seed) throws IOException {
        List<Trade> trades = randomTrades(new Random(seed));
        Path file = Files.writeString(Files.createTempFile("trades", ".csv"), csv(trades));
        try {
            Run run = Run.of("bars", file, "--window 5s");

            assertThat(run.err()).isEmpty();
            assertThat(run.bars()).isEqualTo(plainBars(trades, 5000));
        } finally {
            Files.delete(file);
        }
    }

    @Property(tries = 10, seed = "2")
    void lateRowsAreCountedAndTheSuggestedDelayKeepsThem(@ForAll long seed) {
        List<Trade> trades = randomTrades(new Random(seed));

        Run hasty = Run.piping(csv(trades), false, "bars - --window 5s --delay 2s");
        Matcher report =
                Pattern.compile("(\\d+) late rows .* --delay (\\w+) would").matcher(hasty.err());
        assertThat(report.find()).as(hasty.err()).isTrue();
        Run patient = Run.piping(csv(trades), false, "bars - --window 5s --delay " + report.group(2));

        int kept = hasty.bars().stream()
                .mapToInt(bar -> Integer.parseInt(bar.replaceAll(".*,", "")))
                .sum();
        assertThat(kept + Integer.parseInt(report.group(1))).isEqualTo(trades.size());
        assertThat(patient.err()).isEmpty();
        assertThat(patient.bars()).isEqualTo(plainBars(trades, 5000));
    }

    @Test
    void aLiveFeedShowsEachBarAsItClosesAndStopsWhenNobodyListens() throws Exception {
        Pipe feed = Pipe.open();
        Pipe bars = Pipe.open();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(
                Channels.newInputStream(feed.source()),
                Run.PIPE,
                Channels.newOutputStream(bars.sink()),
                err,
                false,
                false);
        CompletableFuture<Integer> status =
                CompletableFuture.supplyAsync(() -> Main.run(console, Run.words("bars - --window 1m")));

        try (OutputStream writer = Channels.newOutputStream(feed.sink())) {
            writer.write(TRADES.getBytes(UTF_8));
            try (BufferedReader reader = new BufferedReader(Channels.newReader(bars.source(), UTF_8))) {
                assertThat(reader.readLine()).isEqualTo(HEADER);
                assertThat(reader.readLine()).startsWith("B,2024-03-15T09:30:00Z");
            }
            writer.write("2024-03-15T09:32:00Z,A,7,1\n".getBytes(UTF_8));

            assertThat(status.get()).isEqualTo(1);
            assertThat(err.toString(UTF_8)).contains("Cannot write standard output");
        }
    }

    @Test
    void aBadRowFailsTheJobWithItsPlaceAndNoStackTrace() throws IOException {
        Path file = file(TRADES.replace("99.50", "n/a"));

        Run run = Run.of("bars", file, "--window 1m");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).isEmpty();
        assertThat(run.err())
                .contains(file + ", line 3, column 3 'price'", "'n/a'", "--on-error skip")
                .doesNotContain(" at dev.");
        assertThat(Run.of("bars", file, "--window 1m --verbose").err()).contains(" at dev.");
    }

    @Test
    void skippedRowsAreReportedAndCounted() throws IOException {
        Run run =
                Run.of("bars", file(TRADES + "2024-03-15T09:31:00Z,A,x,1\n".repeat(12)), "--window 1m --on-error skip");

        assertThat(run.status()).isZero();
        assertThat(run.bars()).hasSize(2);
        assertThat(run.err())
                .contains("line 5,", "line 14,", "12 bad rows were skipped")
                .doesNotContain("line 15,");
    }

    @Test
    void skippingEveryRowIsNoSuccess() throws IOException {
        assertThat(Run.of("bars", file(TRADES), "--window 1m --price ticker --on-error skip")
                        .status())
                .isEqualTo(1);
    }

    @Test
    void aRowOverTheLimitIsRefused() throws IOException {
        Run run = Run.of("bars", file(TRADES.replace(",A,", "," + "A".repeat(1 << 20) + ",")), "--window 1m");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("line 4", "1048576 bytes", "--max-row-bytes");
    }

    @Test
    void eighteenDecimalsAreExactAndMoreAreReported() {
        Run run = Run.piping("""
                ts,sym,px,qty
                1700000000,A,0.000000000000000001,99999999999.999999999999999999
                1700000001,A,0.1234567890123456789,0.000000000000000001
                """, false, "bars - --window 1d");

        assertThat(run.bars().get(0)).contains(",0.000000000000000001,0.123456789012345679,100000000000,");
        assertThat(run.err()).contains("Rounded 1 value", "'0.1234567890123456789'", "line 3");
    }

    @Test
    void aDateAndATimeColumnAreJoinedInTheGivenZone() {
        Run run = Run.piping(
                "Date;Time;Price;Volume\n01.07.2024;09:00:30;1.234,5;2\n",
                false,
                "bars - --window 1h --date-order dmy --zone Europe/Berlin");

        assertThat(run.bars())
                .singleElement()
                .asString()
                .startsWith(",2024-07-01T07:00:00Z,2024-07-01T08:00:00Z,1234.5,");
        assertThat(run.err()).contains("no 'symbol' column", "--symbol");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"01/06/1987;1;1|--date-order", "14430270;1;1|--time-unit", "1700000000;1.234;1|--decimal-mark"})
    void anAmbiguityNamesTheOptionEvenWhenBadRowsAreSkipped(String row, String option) throws IOException {
        Run run = Run.of("bars", file("time;price;qty\n" + row), "--window 1m --on-error skip");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("line 2", option);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "--window 1m --price cost|1 'time', 2 'ticker', 3 'price', 4 'size'",
                "--window 1m --symbol 9|--symbol",
                "--window 0s|--window",
                "--window 60|not a duration",
                "--window 1M|not a duration",
                "--window 1m --delay -1s|--delay",
                "--window 1m --zone Mars|--zone",
                "--window 1m --time-unit h|--time-unit",
                "--delay 1s|--window",
                "--window 1m --dleay 1s|--dleay"
            })
    void wrongUsageSaysWhyAndLeavesTheOutputFileAlone(String options, String reason) throws IOException {
        Path out = Files.writeString(folder.resolve("out.csv"), "old");

        Run run = Run.of("bars", file(TRADES), "--out", out, options);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(reason);
        assertThat(out).hasContent("old");
    }

    @Test
    void theOutputFileIsReplacedOnlyByARunThatSucceeds() throws IOException {
        Path out = Files.writeString(folder.resolve("out.csv"), "old");

        assertThat(Run.of("bars", file(TRADES + "broken\n"), "--window 1m --delay 0s --out", out)
                        .status())
                .isEqualTo(1);
        assertThat(out).hasContent("old");
        assertThat(Run.of("bars", file(TRADES), "--window 1m --out", out)).isEqualTo(new Run(0, "", ""));
        assertThat(out).hasContent(Run.of("bars", file(TRADES), "--window 1m").out());
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("out.csv", "trades.csv");
    }

    @Test
    void theInputIsNotOverwrittenUnderAnotherName() throws IOException {
        Path in = file(TRADES);

        Run run = Run.of("bars", in, "--window 1m --out", Files.createSymbolicLink(folder.resolve("link.csv"), in));

        assertThat(run.status()).isEqualTo(2);
        assertThat(in).hasContent(TRADES);
    }

    @Test
    void symbolsThatDifferOnlyInCaseStayApartWithAWarning() {
        Run run = Run.piping(TRADES.replace(",A,", ",b,"), false, "bars - --window 1d");

        assertThat(run.bars()).hasSize(2);
        assertThat(run.err()).contains("'B' and 'b'");
    }

    @Test
    void aDateColumnThatWasNotAskedForDoesNotPassForTheTimeInSilence() {
        String trades = "Date,Hour,sym,px,qty\n2024-03-15,09:30,A,1,1\n";

        assertThat(Run.piping(trades, false, "bars - --window 1m").err()).contains("no time of day", "--time");
        assertThat(Run.piping(trades, false, "bars - --window 1m --time Date").err())
                .isEmpty();
    }

    @Test
    void formulasAreNeutralisedUnlessTheyAreWanted() {
        String trades = TRADES.replace(",B,", ",=B1,");

        assertThat(Run.piping(trades, false, "bars - --window 1m").bars().get(0))
                .startsWith("'=B1,");
        assertThat(Run.piping(trades, false, "bars - --window 1m --keep-formulas")
                        .bars()
                        .get(0))
                .startsWith("=B1,");
    }

    @Test
    void aTerminalGetsATableWithNoControlCharacters() throws IOException {
        Run run = Run.piping("", true, "bars", file(TRADES.replace(",A,", ",\033[2JA,")), "--window 1m");

        assertThat(run.out()).isEqualTo("""
                symbol      window_start         window_end  open  high   low  close  volume            vwap  trades
                B           2024-03-15 09:30:00  09:31:00    99.5   101  99.5    101       3  100.0000000000       2
                \\u001b[2JA  2024-03-15 09:31:00  09:32:00     7.0     7   7.0      7       0                       1
                """);
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("trades.csv"), text);
    }

    private static List<Trade> randomTrades(Random random) {
        return Stream.generate(() -> new Trade(
                        1_700_000_000_000L + random.nextInt(120) * 500L,
                        List.of("B", "AA", "A", "a long symbol").get(random.nextInt(4)),
                        BigDecimal.valueOf(random.nextLong(-1000, 1_000_000_000_000L), random.nextInt(19)),
                        BigDecimal.valueOf(random.nextLong(1, 1_000_000_000), random.nextInt(19))))
                .limit(300)
                .toList();
    }

    private static String csv(List<Trade> trades) {
        return trades.stream()
                .map(trade -> "%d,%s,%s,%s\n".formatted(trade.millis(), trade.symbol(), trade.price(), trade.qty()))
                .collect(Collectors.joining("", "timestamp,symbol,price,qty\n", ""));
    }

    private static List<String> plainBars(List<Trade> trades, long windowMillis) {
        Map<Long, Map<String, List<Trade>>> groups = new TreeMap<>();
        trades.stream()
                .sorted(Comparator.comparingLong(Trade::millis))
                .forEach(trade -> groups.computeIfAbsent(
                                trade.millis() / windowMillis * windowMillis, start -> new TreeMap<>())
                        .computeIfAbsent(trade.symbol(), symbol -> new ArrayList<>())
                        .add(trade));
        List<String> bars = new ArrayList<>();
        groups.forEach((start, symbols) -> symbols.forEach((symbol, group) -> {
            List<BigDecimal> prices = group.stream().map(Trade::price).toList();
            BigDecimal volume = group.stream().map(Trade::qty).reduce(BigDecimal.ZERO, BigDecimal::add);
            BigDecimal value = group.stream()
                    .map(trade -> trade.price().multiply(trade.qty()))
                    .reduce(BigDecimal.ZERO, BigDecimal::add);
            String exact = Stream.of(
                            prices.get(0),
                            Collections.max(prices),
                            Collections.min(prices),
                            prices.get(prices.size() - 1),
                            volume)
                    .map(number -> number.stripTrailingZeros().toPlainString())
                    .collect(Collectors.joining(","));
            bars.add("%s,%s,%s,%s,%s,%d"
                    .formatted(
                            symbol,
                            Instant.ofEpochMilli(start),
                            Instant.ofEpochMilli(start + windowMillis),
                            exact,
                            value.divide(volume, 10, RoundingMode.HALF_EVEN).toPlainString(),
                            group.size()));
        }));
        return bars;
    }
}
