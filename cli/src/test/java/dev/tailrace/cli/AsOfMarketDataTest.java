package dev.tailrace.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.ChangeKind;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.files.Csv;
import dev.tailrace.operators.AsOfJoin;
import dev.tailrace.operators.Join;
import dev.tailrace.operators.MemorySink;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** As-of joins of real files against answers computed elsewhere. Their licences keep the files out of this repository. */
class AsOfMarketDataTest {
    private static final Path DATA = Path.of(System.getProperty("tailrace.data", "../../shared/data"));
    private static final Schema TICK = Schema.builder()
            .timestamp("ts")
            .decimal("first", 8)
            .decimal("second", 8)
            .build();
    private static final Schema NUMBERED = Schema.builder()
            .int64("row")
            .timestamp("ts")
            .decimal("first", 8)
            .decimal("second", 8)
            .build();
    private static final List<String> CURRENCIES = List.of("USD", "CHF", "CYP", "RUB");

    @BeforeEach
    void needsTheData() {
        assumeTrue(
                Files.exists(DATA.resolve("taq")),
                "There is no " + DATA + ". Name the data's folder with -Dtailrace.data.");
    }

    @Test
    void ibmTradesTakeTheirQuotes() throws IOException {
        checkTicks(
                ticks("ibm-20131007-trades.csv", TimeUnit.MILLISECONDS, "1", "2", "3"),
                ticks("ibm-20131007-quotes.csv.gz", TimeUnit.MILLISECONDS, "1", "2", "4"),
                TimeUnit.MILLISECONDS,
                "taq/expected/ibm-20131007.asof.csv");
    }

    @Test
    void bitcoinTradesTakeTheirQuotes() throws IOException {
        checkTicks(
                ticks("tardis-btcusdt-trades.csv", TimeUnit.MICROSECONDS, "timestamp", "price", "amount"),
                ticks("tardis-btcusdt-quotes.csv", TimeUnit.MICROSECONDS, "timestamp", "bid_price", "ask_price"),
                TimeUnit.MICROSECONDS,
                "taq/expected/tardis-btcusdt.asof.csv");
    }

    /** The file of rates is newest first, so each row splits the validity of the one before. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachDateTakesTheRateInForce(boolean retracting) throws IOException {
        Path answers = DATA.resolve("fx/expected/ecb-lookups.csv");
        EventTime time = EventTime.of("date").delay(Duration.ofDays(30 * 365));
        AsOfJoin how = Join.asOf("currency").prefix("rate_");
        Pipeline pipeline = Pipeline.named("fx");
        pipeline.input(
                        "lookups",
                        Schema.builder().timestamp("date").string("currency").build(),
                        time)
                .leftJoin(rates(pipeline, time), retracting ? how.retracting() : how)
                .select("date", "currency", "rate_date", "rate_units")
                .output("out");
        MemorySink out = Sinks.memory();
        pipeline.run(JobOptions.builder()
                .source("lookups", Csv.source(answers))
                .source("rates", Csv.source(DATA.resolve("fx/ecb-eurofxref-hist.csv")))
                .sink("out", out)
                .build());

        List<String> table = new ArrayList<>();
        for (Row row : out.rows()) {
            String line = line(row, instant -> LocalDate.ofInstant(instant, ZoneOffset.UTC));
            boolean withdraws = row.kind() == ChangeKind.UPDATE_BEFORE || row.kind() == ChangeKind.DELETE;
            assertThat(withdraws ? table.remove(line) : table.add(line))
                    .as(line)
                    .isTrue();
        }
        assertThat(table).containsExactlyInAnyOrderElementsOf(expected(answers));
    }

    /** The file has a column for each currency. */
    private static RowStream rates(Pipeline pipeline, EventTime time) {
        DataType units = DataType.decimal(18, 6).nullable();
        Schema.Builder day = Schema.builder().timestamp("date");
        CURRENCIES.forEach(currency -> day.column(currency, units));
        Schema rate = Schema.builder()
                .timestamp("date")
                .string("currency")
                .column("units", units)
                .build();
        return pipeline.input("rates", day.build(), time)
                .flatMap(
                        rate,
                        (row, out) -> CURRENCIES.forEach(currency -> out.emit(out.newRow()
                                .setObject("date", row.getObject("date"))
                                .setObject("currency", currency)
                                .setObject("units", row.getObject(currency)))));
    }

    private static void checkTicks(Source trades, Source quotes, TimeUnit unit, String answers) throws IOException {
        Pipeline pipeline = Pipeline.named("taq");
        List<String> lines = new ArrayList<>();
        numbered(pipeline, "trades")
                .join(numbered(pipeline, "quotes"), Join.asOf().prefix("quote_"))
                .to(Sinks.forEach(row ->
                        lines.add(line(row, instant -> unit.convert(Duration.between(Instant.EPOCH, instant))))));
        pipeline.run(JobOptions.builder()
                .source("trades", trades)
                .source("quotes", quotes)
                .build());
        assertThat(lines).isEqualTo(expected(DATA.resolve(answers)));
    }

    private static RowStream numbered(Pipeline pipeline, String input) {
        long[] rows = {0};
        return pipeline.input(input, TICK, EventTime.of("ts")).map(NUMBERED, (tick, out) -> {
            out.setObject("row", ++rows[0]);
            TICK.names().forEach(column -> out.setObject(column, tick.getObject(column)));
        });
    }

    private static Source ticks(String file, TimeUnit unit, String time, String first, String second) {
        return Csv.sourceBuilder(DATA.resolve("taq").resolve(file))
                .timeUnit(unit)
                .column("ts", time)
                .column("first", first)
                .column("second", second)
                .build();
    }

    private static String line(Row row, Function<Instant, Object> times) {
        return row.schema().names().stream()
                .map(row::getObject)
                .map(value -> value instanceof Instant instant ? times.apply(instant) : value)
                .map(value -> value instanceof BigDecimal number
                        ? number.stripTrailingZeros().toPlainString()
                        : Objects.toString(value, ""))
                .collect(Collectors.joining(","));
    }

    private static List<String> expected(Path answers) throws IOException {
        return Files.readAllLines(answers).stream().skip(1).toList();
    }
}
