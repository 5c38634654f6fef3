package dev.tailrace.feeds;

import static dev.tailrace.operators.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.OrderBook;
import dev.tailrace.operators.OrderBook.Action;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Real feeds against figures computed elsewhere. Their licences keep the files out of this repository. */
class RealFeedsTest {
    private static final Path DATA = Path.of(System.getProperty("tailrace.data", "../../../shared/data"));

    @Test
    void aMorningOfApple() {
        ItchSource source = Itch.source(file("itch/aapl-20200130-first-10k.itch"), LocalDate.of(2020, 1, 30));
        List<Row> trades = new ArrayList<>();
        List<Row> quotes = new ArrayList<>();
        List<Row> rejected = new ArrayList<>();
        Pipeline pipeline = Pipeline.named("itch");
        RowStream events = pipeline.input("in", Itch.EVENT);
        events.where(col("printed")).to((row, context) -> trades.add(row.copy()));
        OrderBook.Streams book = OrderBook.levels(100)
                .id("order_id")
                .newId("new_id")
                .side("side", "B", "S")
                .price("price")
                .size("size")
                .action("action")
                .on(Action.ADD, "A", "F")
                .on(Action.CANCEL, "X")
                .on(Action.DELETE, "D")
                .on(Action.REPLACE, "U")
                .on(Action.EXECUTE, "E", "C")
                .on(Action.IGNORE, "P", "Q", "B")
                .from(events.groupBy("symbol"));
        book.quotes().to((row, context) -> {
            quotes.clear();
            quotes.add(row.copy());
        });
        book.rejected().to((row, context) -> rejected.add(row.copy()));

        pipeline.run(JobOptions.builder().source("in", source).build());

        assertThat("ADEPLUXFHRY".chars().mapToLong(type -> source.messages((char) type)))
                .containsExactly(4758L, 4083L, 849L, 240L, 52L, 7L, 6L, 2L, 1L, 1L, 1L);
        assertThat(total(trades, row -> number(row, "size"))).isEqualByComparingTo("81556");
        assertThat(total(trades, row -> number(row, "size").multiply(number(row, "price"))))
                .isEqualByComparingTo("26186715.61");
        assertThat(rejected).isEmpty();
        Row last = quotes.get(0);
        assertThat(Capture.show(last, "symbol", "bid_size_1", "bid_price_1", "ask_size_1", "ask_price_1"))
                .isEqualTo("AAPL 25 320.14 100 320.3");
        assertThat(last.schema().names().stream()
                        .filter(name -> name.contains("_count_"))
                        .mapToInt(name -> number(last, name).intValue())
                        .sum())
                .isEqualTo(215);
    }

    @Test
    void johannesburgIndices() {
        Path file = file("fix/jse-indices-fixt11.fix");
        Schema schema = Schema.builder()
                .timestamp("ts")
                .string("symbol")
                .string("entry_type")
                .decimal("price", 12)
                .nullable()
                .build();
        FixSource source = Fix.source(file, Fix.marketData());
        List<Row> entries = read(source, schema);

        assertThat(types(file)).isEqualTo(Map.of("X", 11_365L, "0", 2_523L));
        assertThat(source.skippedMessages()).isEqualTo(2_523);
        assertThat(counts(entries, "entry_type")).isEqualTo(Map.of("3", 11_365L, "y", 2_930L, "x", 80L));
        assertThat(counts(entries, "symbol")).hasSize(80);
    }

    @Test
    void banzaiFills() {
        Path file = file("fix/banzai-fix41.fix");
        List<Row> reports = read(Fix.source(file, Fix.executionReports()), Fix.EXECUTION);

        assertThat(types(file)).isEqualTo(Map.of("8", 5L, "D", 3L, "A", 2L, "0", 2L, "F", 2L, "3", 2L));
        assertThat(counts(reports, "last_qty")).isEqualTo(Map.of("0", 3L, "10000", 2L));
    }

    @Test
    void aLogWithPrefixes() {
        Path file = file("fix/demo-futures-fix42.log");
        List<Row> reports = read(Fix.source(file, Fix.executionReports()), Fix.EXECUTION);

        assertThat(types(file))
                .isEqualTo(Map.of("8", 1_204L, "D", 602L, "F", 602L, "0", 74L, "A", 2L, "2", 1L, "4", 1L));
        assertThat(counts(reports, "exec_type")).isEqualTo(Map.of("0", 602L, "4", 602L));
        assertThat(total(reports, row -> number(row, "last_qty"))).isZero();
    }

    private static Map<String, Long> types(Path file) {
        return counts(
                read(
                        Fix.source(file, Fix.messages()),
                        Schema.builder().string("msg_type").build()),
                "msg_type");
    }

    private static Map<String, Long> counts(List<Row> rows, String column) {
        return rows.stream().collect(Collectors.groupingBy(row -> Capture.show(row, column), Collectors.counting()));
    }

    private static BigDecimal total(List<Row> rows, Function<Row, BigDecimal> value) {
        return rows.stream().map(value).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static BigDecimal number(Row row, String column) {
        return new BigDecimal(Capture.show(row, column));
    }

    private static List<Row> read(Source source, Schema schema) {
        List<Row> rows = new ArrayList<>();
        Pipeline pipeline = Pipeline.named("read");
        pipeline.input("in", schema).to((row, context) -> rows.add(row.copy()));
        pipeline.run(JobOptions.builder().source("in", source).build());
        return rows;
    }

    private static Path file(String name) {
        Path file = DATA.resolve(name);
        assumeTrue(Files.exists(file), "There is no " + file + ". Name the data's folder with -Dtailrace.data.");
        return file;
    }
}
