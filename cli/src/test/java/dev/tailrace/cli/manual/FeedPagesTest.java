package dev.tailrace.cli.manual;

import static dev.tailrace.cli.manual.Desk.TIME;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.OrderBook.Action.ADD;
import static dev.tailrace.operators.OrderBook.Action.CANCEL;
import static dev.tailrace.operators.OrderBook.Action.DELETE;
import static dev.tailrace.operators.OrderBook.Action.EXECUTE;
import static dev.tailrace.operators.OrderBook.Action.IGNORE;
import static dev.tailrace.operators.OrderBook.Action.REPLACE;
import static dev.tailrace.operators.test.TestRow.delete;
import static dev.tailrace.operators.test.TestRow.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.feeds.Fix;
import dev.tailrace.feeds.FixFormat;
import dev.tailrace.feeds.Itch;
import dev.tailrace.feeds.SimulatedMarket;
import dev.tailrace.operators.Join;
import dev.tailrace.operators.MemorySink;
import dev.tailrace.operators.OrderBook;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.test.TestJob;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Exchange feeds, order books and the simulated market. */
class FeedPagesTest {
    private final Pipeline pipeline = Pipeline.named("page");
    private final JobOptions.Builder options = JobOptions.builder();
    private final MemorySink out = Sinks.memory();

    @TempDir
    Path folder;

    @Test
    void fix() throws IOException {
        Files.writeString(
                folder.resolve("messages.log"), report("17=1|150=0|31=0|32=0") + report("17=2|150=F|31=10|32=5"));
        RowStream fills = pipeline.input(
                        "fills", Fix.EXECUTION, EventTime.of("ts").delay(ofSeconds(1)))
                .where(col("last_qty").gt(0));

        options.source("fills", Fix.source(folder.resolve("messages.log"), Fix.executionReports()));
        fills.select("last_qty").to(out);
        pipeline.run(options.build());
        assertThat(out.rows()).singleElement().hasToString("{last_qty=5.00000000}");
    }

    @Test
    void aGroupOfFixFields() throws IOException {
        Path log = Files.writeString(folder.resolve("messages.log"), report("17=1|453=2|448=P1|452=1|448=P2|452=3"));
        FixFormat parties = Fix.messages("8")
                .group(453)
                .column("exec_id", 17)
                .column("party", 448)
                .column("role", 452);
        pipeline.input(
                        "parties",
                        Schema.builder()
                                .string("exec_id")
                                .string("party")
                                .int32("role")
                                .build())
                .to(out);
        pipeline.run(options.source("parties", Fix.source(log, parties)).build());
        assertThat(out.rows())
                .map(Row::toString)
                .containsExactly("{exec_id=1, party=P1, role=1}", "{exec_id=1, party=P2, role=3}");
    }

    @Test
    void itch() throws IOException {
        try (OutputStream file =
                new GZIPOutputStream(Files.newOutputStream(folder.resolve("01302020.NASDAQ_ITCH50.gz")))) {
            file.write(itch('A', 36)
                    .putLong(7)
                    .put((byte) 'B')
                    .putInt(300)
                    .put("A       ".getBytes(UTF_8))
                    .putInt(100_000)
                    .array());
            file.write(itch('E', 31).putLong(7).putInt(100).putLong(1).array());
        }
        RowStream events = pipeline.input("itch", Itch.EVENT, EventTime.of("ts"));
        RowStream trades = events.where(col("printed"));
        OrderBook.Streams book = OrderBook.top()
                .id("order_id")
                .newId("new_id")
                .side("side", "B", "S")
                .price("price")
                .size("size")
                .action("action")
                .on(ADD, "A", "F")
                .on(CANCEL, "X")
                .on(DELETE, "D")
                .on(REPLACE, "U")
                .on(EXECUTE, "E", "C")
                .on(IGNORE, "P", "Q", "B")
                .from(events.groupBy("symbol"));

        options.source("itch", Itch.source(folder.resolve("01302020.NASDAQ_ITCH50.gz"), LocalDate.of(2020, 1, 30)));
        MemorySink quotes = Sinks.memory();
        trades.select("size").to(out);
        book.quotes().select("bid_size").to(quotes);
        pipeline.run(options.build());
        assertThat(out.rows()).singleElement().hasToString("{size=100}");
        assertThat(quotes.rows()).map(Row::toString).containsExactly("{bid_size=300}", "{bid_size=200}");
    }

    @Test
    void aBrokenTradeIsWithdrawn() {
        RowStream events = pipeline.input("itch", Itch.EVENT, TIME);
        RowStream trades = events.where(col("printed").or(col("action").eq("B")))
                .upsertBy("symbol", "match_id")
                .retainForever()
                .where(col("printed"));
        trades.select("match_id").output("out");
        TestJob.of(pipeline)
                .publish("itch", 0, "A", "P", 0, 0, "", "10", 100, 9, true)
                .publish("itch", 1, "A", "B", 0, 0, "", "0", 0, 9, false)
                .expect("out", row(9), delete(9));
    }

    @Test
    void anOrderBook() {
        RowStream events = pipeline.input("itch", Itch.EVENT, TIME);
        OrderBook.Streams book = OrderBook.levels(10)
                .id("order_id")
                .newId("new_id")
                .side("side", "B", "S")
                .price("price")
                .size("size")
                .action("action")
                .on(ADD, "A", "F")
                .on(CANCEL, "X")
                .on(DELETE, "D")
                .on(REPLACE, "U")
                .on(EXECUTE, "E")
                .on(IGNORE, "P")
                .keep("ts")
                .from(events.groupBy("symbol"));
        book.quotes()
                .select("ts", "bid_price_1", "bid_size_1", "bid_count_1", "ask_price_10")
                .output("out");
        TestJob.of(pipeline)
                .publish("itch", 5, "A", "A", 7, 0, "B", "10", 100, 0, false)
                .expect("out", row(5, "10", 100, 1, null));
    }

    @Test
    void theSimulatedMarket() {
        SimulatedMarket market =
                SimulatedMarket.builder().seed(7).duration(ofMinutes(1)).build();
        options.source("quotes", market.quotes()).source("fills", market.fills());
        pipeline.input("fills", SimulatedMarket.ORDER, TIME)
                .join(
                        pipeline.input("quotes", SimulatedMarket.QUOTE, TIME),
                        Join.asOf("symbol").prefix("quote_"))
                .to(out);
        pipeline.run(options.build());
        assertThat(out.rows()).isNotEmpty();
    }

    private static String report(String fields) {
        String body =
                ("35=8|34=1|52=20240315-09:30:01|37=7|39=1|54=1|55=A|14=5|151=5|" + fields + "|").replace('|', '\001');
        String message = "8=FIX.4.4\0019=" + body.length() + "\001" + body;
        return message + "10=%03d\001\n".formatted(message.chars().sum() % 256);
    }

    /** A message's length and header, for stock 1 at midnight. */
    private static ByteBuffer itch(char type, int length) {
        return ByteBuffer.allocate(2 + length)
                .putShort((short) length)
                .put((byte) type)
                .putShort((short) 1)
                .putLong(0);
    }
}
