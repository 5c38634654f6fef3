package dev.tailrace.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.files.Csv;
import dev.tailrace.operators.OrderBook;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** A real day of order-by-order events against the book that was published with it. */
class PublishedBookTest {
    private static final Path DATA = Path.of(System.getProperty("tailrace.data", "../../shared/data"), "book");

    @Test
    void tenLevelsEqualThePublishedOnesAtEverySequenceNumber() throws IOException {
        org.junit.jupiter.api.Assumptions.assumeTrue(
                Files.exists(DATA), "There is no " + DATA + ". Name the data's folder with -Dtailrace.data.");
        Schema event = Schema.builder()
                .string("symbol")
                .int64("sequence")
                .string("action")
                .string("side")
                .decimal("price", 9)
                .nullable()
                .int64("size")
                .int64("order_id")
                .build();
        Pipeline pipeline = Pipeline.named("book");
        OrderBook.Streams book = OrderBook.levels(10)
                .side("side", "B", "A")
                .on(OrderBook.Action.ADD, "A")
                .on(OrderBook.Action.CANCEL, "C")
                .on(OrderBook.Action.CLEAR, "R")
                .on(OrderBook.Action.IGNORE, "T", "F")
                .keep("sequence")
                .from(pipeline.input("events", event).groupBy("symbol"));
        TreeMap<Long, List<String>> built = new TreeMap<>();
        built.put(
                -1L,
                Collections.nCopies(20, List.of("", "0", "0")).stream()
                        .flatMap(List::stream)
                        .toList());
        Int64Field sequence = book.quotes().schema().int64Field("sequence");
        book.quotes()
                .to(Sinks.changelog((row, context) -> built.put(
                        row.get(sequence),
                        row.schema().fields().stream()
                                .skip(2)
                                .map(field -> plain(Objects.toString(row.getObject(field), "")))
                                .toList())));
        List<Row> rejected = new ArrayList<>();
        book.rejected().to(Sinks.changelog((row, context) -> rejected.add(row.copy())));
        pipeline.run(JobOptions.builder()
                .source("events", Csv.source(DATA.resolve("databento-arl-mbo.csv")))
                .build());

        Map<Long, List<String>> published = new TreeMap<>();
        Files.readAllLines(DATA.resolve("databento-arl-mbp10.csv")).stream()
                .skip(1)
                .map(line -> List.of(line.split(",", -1)))
                .forEach(cells -> published.put(
                        Long.valueOf(cells.get(13)),
                        cells.subList(14, 74).stream()
                                .map(PublishedBookTest::plain)
                                .toList()));
        assertThat(rejected).isEmpty();
        assertThat(published).hasSize(3_360);
        published.forEach((number, levels) -> assertThat(
                        requireNonNull(built.floorEntry(number)).getValue())
                .as("at %d", number)
                .isEqualTo(levels));
    }

    private static String plain(String number) {
        return number.isEmpty()
                ? ""
                : new BigDecimal(number).stripTrailingZeros().toPlainString();
    }
}
