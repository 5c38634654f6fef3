package dev.tailrace.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.row.Schema;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Real recordings against figures computed elsewhere. Their licences keep the files out of this repository. */
class JsonMarketDataTest {
    private static final Schema TRADES = Schema.builder()
            .decimal("size", 8)
            .string("symbol")
            .decimal("price", 8)
            .timestamp("ts")
            .build();

    private static Path data(String name) {
        Path file = Path.of(System.getProperty("tailrace.data", "../../../shared/data"), "json", name);
        assumeTrue(Files.exists(file), "There is no " + file + ". Name the data's folder with -Dtailrace.data.");
        return file;
    }

    private static BigDecimal volume(Stream<List<Object>> rows) {
        return rows.map(row -> (BigDecimal) row.get(0)).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    @Test
    void binanceTrades() throws IOException {
        Path file = data("binance-btcusdt-trades.jsonl");
        Format format = Json.formatBuilder()
                .column("size", "q")
                .column("symbol", "s")
                .column("price", "p")
                .column("ts", "T")
                .build();
        Reading reading = new Reading(TRADES).of(FileSource.builder(file, format));
        assertThat(reading.rows).hasSize(680);
        assertThat(volume(reading.rows.stream())).isEqualByComparingTo("34.81959");
        assertThat(new Reading(Json.inferSchema(file)).of(Json.source(file)).rows)
                .hasSize(680);
    }

    @Test
    void coinbaseMatches() {
        JsonFormat format = Json.formatBuilder()
                .prefix()
                .keep("type", "match")
                .column("symbol", "product_id")
                .column("ts", "time")
                .build();
        Reading reading = new Reading(TRADES).of(FileSource.builder(data("coinbase-10-products.log"), format));
        assertThat(reading.rows).hasSize(97);
        assertThat(volume(reading.rows.stream())).isEqualByComparingTo("54901.547");
        assertThat(volume(reading.rows.stream().filter(row -> row.get(1).equals("NU-GBP"))))
                .isEqualByComparingTo("805.131");
        // The recorder noted its connection, which is not JSON, and its three requests, which are.
        assertThat(reading.rejections).singleElement().asString().contains("line 1: 'wss:");
        assertThat(format.leftOut()).isEqualTo(9946 - 97 + 3);
    }

    @Test
    void binanceFuturesTrades() {
        Format format = Json.formatBuilder()
                .prefix("ts")
                .keep("data.e", "trade")
                .column("size", "data.q")
                .column("symbol", "data.s")
                .column("price", "data.p")
                .build();
        Reading reading = new Reading(TRADES).of(FileSource.builder(data("binance-futures-ethusdt.log.gz"), format));
        assertThat(reading.rows).hasSize(14_076);
        assertThat(reading.rejections).isEmpty();
        assertThat(volume(reading.rows.stream())).isEqualByComparingTo("9164.948");
        assertThat(reading.notices).singleElement().asString().startsWith("Left out " + (74_655 - 14_076));
    }
}
