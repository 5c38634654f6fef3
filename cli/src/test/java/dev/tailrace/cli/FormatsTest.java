package dev.tailrace.cli;

import static dev.tailrace.operators.Expressions.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.files.Csv;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.parquet.Parquet;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code bars} on the formats other than CSV, and on a file that grows. */
class FormatsTest {
    private static final Path DATA = Path.of(System.getProperty("tailrace.data", "../../shared/data"));
    private static final String BAR = "A,2024-03-15T09:30:00Z,2024-03-15T09:31:00Z,";
    private static final String JSON = """
            {"time":"2024-03-15T09:30:01Z","symbol":"A","price":10,"qty":1}
            {"time":"2024-03-15T09:30:02Z","symbol":"A","price":"12.5","qty":4}
            """;

    @TempDir
    Path folder;

    @Test
    void jsonGivesTheBarsOfTheSameTradesInCsv() throws IOException {
        List<String> expected = Run.of("bars", csv(), "--window 1m").bars();
        assertThat(expected).singleElement().asString().startsWith(BAR + "10,12.5,10,12.5,5,");
        assertThat(Run.of("bars", write("t.jsonl", JSON), "--window 1m").bars()).isEqualTo(expected);
        assertThat(Run.of("bars", gzip("t.NDJSON.gz", JSON.getBytes(UTF_8)), "--window 1m")
                        .bars())
                .isEqualTo(expected);
        assertThat(Run.piping(JSON, false, "bars - --format json --window 1m").bars())
                .isEqualTo(expected);
    }

    @Test
    void jsonWhoseSymbolHasAnotherKeyGetsAWarning() throws IOException {
        Run run = Run.of("bars", write("t.json", JSON.replace("symbol", "s")), "--window 1m");
        assertThat(run.err()).contains("no symbol, which make one series: 2", "--symbol");
    }

    @Test
    void parquetColumnsAreFoundByTheirUsualNames() throws IOException {
        Path file = folder.resolve("t.parquet");
        Pipeline copy = Pipeline.named("copy");
        copy.input(
                        "in",
                        Schema.builder()
                                .timestamp("time")
                                .string("symbol")
                                .decimal("price", 2)
                                .int32("qty")
                                .build())
                .select(
                        col("qty").as("Size"),
                        col("time").as("ts_event"),
                        col("symbol").as("Ticker"),
                        col("price").as("px"))
                .output("out");
        copy.run(JobOptions.builder()
                .source("in", Csv.source(csv()))
                .sink("out", Parquet.sink(file))
                .build());

        List<String> expected = Run.of("bars", csv(), "--window 1m").bars();
        assertThat(Run.of("bars", file, "--window 1m").bars()).isEqualTo(expected);
        assertThat(Run.of("bars", file, "--window 1m --qty 1 --price PX").bars())
                .isEqualTo(expected);
        Run unknown = Run.of("bars", file, "--window 1m --qty lots");
        assertThat(unknown.status()).isNotZero();
        assertThat(unknown.err()).contains("--qty", "lots", "Ticker");
    }

    @Test
    void aFixFillCountsOnceAndItsCancellationIsReported() throws IOException {
        String log = report("17=1|150=0|31=0|32=0")
                + report("17=2|150=F|31=10|32=1")
                + report("17=2|43=Y|150=F|31=10|32=1")
                + report("17=3|20=0|150=2|31=12.5|32=4")
                + report("17=4|19=3|150=H|31=12.5|32=4")
                + report("17=5|20=3|150=2|31=12.5|32=4");
        Run run = Run.of("bars", gzip("t.fix.gz", log.getBytes(UTF_8)), "--window 1m");
        assertThat(run.bars())
                .as(run.err())
                .isEqualTo(Run.of("bars", csv(), "--window 1m").bars());
        assertThat(run.err()).contains("cancel or correct a trade: 1.");
        assertThat(Run.piping(log, false, "bars - --format fix --window 1m").bars())
                .isEqualTo(run.bars());
    }

    @ParameterizedTest
    @CsvSource({
        "t.itch, --window 1m, like --date 2020-01-30",
        "t.itch, --window 1m --date 30.1.2020, --date is '30.1.2020'",
        "t.fix, --window 1m --price 3, --price does not apply to a file that is read as fix",
        "t.parquet, --window 1m --follow, --follow does not apply",
        "t.csv, --window 1m --keep a=b, --keep does not apply",
        "t.json, --window 1m --keep a, like type=match",
        "t.csv, --window 1m --follow --checkpoint state, does not change"
    })
    void anOptionThatCannotWorkIsRefused(String name, String options, String message) throws IOException {
        Run run = Run.of("bars", write(name, ""), options);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl"})
    @Timeout(60)
    void aFollowedFileGivesEachBarAsItCloses(String extension) throws IOException {
        boolean csv = extension.equals("csv");
        Path file = csv ? csv() : write("t.jsonl", JSON);
        Path out = write("bars.csv", "");
        String line = csv ? "TIME,A,9,1\n" : "{\"time\":\"TIME\",\"symbol\":\"A\",\"price\":9,\"qty\":1}\n";
        CompletableFuture<Run> run =
                CompletableFuture.supplyAsync(() -> Run.of("bars", file, "--follow --window 1m --out", out));
        for (int minute = 31; minute <= 32; minute++) {
            String time = "2024-03-15T09:%d:00Z".formatted(minute);
            Files.writeString(file, line.replace("TIME", time), StandardOpenOption.APPEND);
            while (!Files.readString(out).contains(time)
                    && !run.isDone()
                    && !Thread.currentThread().isInterrupted()) {
                LockSupport.parkNanos(1_000_000);
            }
        }
        Files.writeString(file, "no trade\n", StandardOpenOption.APPEND);
        assertThat(run.join().status()).as(run.join().err()).isOne();
        assertThat(Files.readAllLines(out)).hasSize(3).element(1).asString().startsWith(BAR + "10,12.5,10,12.5,5,");
    }

    @Test
    void realJsonGivesTheBarsOfItsCsv() throws IOException {
        Run run = Run.of(
                "bars", real("json/binance-btcusdt-trades.jsonl"), "--time T --price p --qty q --symbol s --window 1s");
        assertThat(run.out().lines().toList())
                .isEqualTo(Files.readAllLines(real("trades/expected/binance-btcusdt-stream.bars-1s.csv")));
    }

    @ParameterizedTest
    @CsvSource({
        "itch/aapl-20200130-first-10k.itch, --date 2020-01-30, 81556",
        "fix/banzai-fix41.fix, --verbose, 20000",
        "fix/demo-futures-fix42.log, --format fix, 0",
        "json/coinbase-10-products.log, --format json --keep type=match --qty size --symbol product_id --on-error skip, 54901.547",
        "json/binance-futures-ethusdt.log.gz, --format json --keep data.e=trade --time data.T --price data.p --qty data.q --symbol data.s, 9164.948"
    })
    void realFilesGiveTheirKnownVolumes(String file, String options, BigDecimal volume) {
        Run run = Run.of("bars", real(file), "--window 1m", options);
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.bars().stream()
                        .map(bar -> new BigDecimal(bar.split(",", -1)[7]))
                        .reduce(BigDecimal.ZERO, BigDecimal::add))
                .isEqualByComparingTo(volume);
    }

    private static Path real(String name) {
        assumeTrue(Files.exists(DATA), "There is no " + DATA + ". Name the data's folder with -Dtailrace.data.");
        return DATA.resolve(name);
    }

    private static String report(String fields) {
        String body = ("35=8|52=20240315-09:30:01|37=7|54=1|55=A|" + fields + "|").replace('|', '\001');
        String message = "8=FIX.4.4\0019=" + body.length() + "\001" + body;
        return message + "10=%03d\001\n".formatted(message.chars().sum() % 256);
    }

    private Path csv() throws IOException {
        return write("t.csv", "time,symbol,price,qty\n2024-03-15T09:30:01Z,A,10,1\n2024-03-15T09:30:02Z,A,12.5,4\n");
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private Path gzip(String name, byte[] bytes) throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve(name)))) {
            out.write(bytes);
        }
        return folder.resolve(name);
    }
}
