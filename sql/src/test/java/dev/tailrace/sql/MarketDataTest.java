package dev.tailrace.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.test.TestJob;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** As-of joins of real trades and quotes, against matches that were confirmed with SQLite. The data is not in the repository. */
class MarketDataTest {
    private static final Path TAQ =
            Path.of(System.getProperty("tailrace.data", "../../shared/data")).resolve("taq");

    @ParameterizedTest
    @CsvSource({"ibm-20131007, quotes.csv.gz, 0, 0, 1000000", "tardis-btcusdt, quotes.csv, 1, 2, 1000"})
    void eachTradeGetsItsQuote(String set, String quotes, int headers, int timeColumn, long unit) throws IOException {
        assumeTrue(Files.exists(TAQ), "There is no " + TAQ + ". Name the data's folder with -Dtailrace.data.");
        Pipeline pipeline = Pipeline.named("taq");
        Sql.on(pipeline).query("""
            CREATE TABLE trades (ts TIMESTAMP(6), line BIGINT, market INT, WATERMARK FOR ts AS ts - INTERVAL '1' MINUTE);
            CREATE TABLE quotes (ts TIMESTAMP(6), line BIGINT, market INT, WATERMARK FOR ts AS ts - INTERVAL '1' MINUTE);
            SELECT t.line, q.line FROM trades t LEFT ASOF JOIN quotes q MATCH_CONDITION t.ts >= q.ts ON t.market = q.market
            """).output("out");

        try (TestJob job = TestJob.of(pipeline)) {
            for (String input : List.of("trades", "quotes")) {
                long line = 0;
                for (String[] cells : read(set + "-" + (input.equals("trades") ? "trades.csv" : quotes), headers)) {
                    job.publish(input, Long.parseLong(cells[timeColumn]) * unit, ++line, 1);
                }
            }
            assertThat(job.finish().take("out").stream()
                            .map(row -> row.getObject("line") + " "
                                    + row.getObject(row.schema().fields().get(1)))
                            .sorted()
                            .toList())
                    .isNotEmpty()
                    .isEqualTo(read("expected/" + set + ".asof.csv", 1).stream()
                            .map(cells -> cells[0] + " " + cells[4])
                            .sorted()
                            .toList());
        }
    }

    private static List<String[]> read(String file, int headers) throws IOException {
        try (InputStream bytes = Files.newInputStream(TAQ.resolve(file));
                BufferedReader lines = new BufferedReader(new InputStreamReader(
                        file.endsWith(".gz") ? new GZIPInputStream(bytes) : bytes, StandardCharsets.UTF_8))) {
            return lines.lines().skip(headers).map(line -> line.split(",", -1)).toList();
        }
    }
}
