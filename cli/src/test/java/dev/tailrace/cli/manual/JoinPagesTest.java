package dev.tailrace.cli.manual;

import static dev.tailrace.cli.manual.Desk.MINUTE;
import static dev.tailrace.cli.manual.Desk.SECOND;
import static dev.tailrace.cli.manual.Desk.TIME;
import static dev.tailrace.cli.manual.Desk.TRADE;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.test.TestRow.row;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Join;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Windows;
import dev.tailrace.operators.test.TestJob;
import org.junit.jupiter.api.Test;

class JoinPagesTest {
    private static final Schema QUOTE =
            Schema.builder().timestamp("ts").string("symbol").int64("bid").build();
    private static final Schema ORDER =
            Schema.builder().timestamp("ts").int64("order_id").string("account").build();
    private static final Schema LIMIT =
            Schema.builder().string("account").int64("most").build();

    private final Pipeline pipeline = Pipeline.named("page");

    @Test
    void anIntervalJoin() {
        RowStream orders = pipeline.input("orders", ORDER, TIME);
        RowStream fills = pipeline.input("fills", ORDER, TIME);
        RowStream joined = orders.leftJoin(
                fills, Join.interval(ZERO, ofSeconds(10), "order_id").prefix("fill_"));
        joined.select("order_id", "fill_ts").output("out");
        TestJob.of(pipeline)
                .publish("orders", 0, 1, "a")
                .publish("orders", 0, 2, "a")
                .publish("fills", 5, 1, "a")
                .finish()
                .expect("out", row(1, 5), row(2, null));
    }

    @Test
    void aJoinOfWindowedRows() {
        RowStream bought = volumes("bought");
        RowStream sold = volumes("sold");
        RowStream joined = bought.fullJoin(sold, Join.windowed("window_end", "symbol", "window_start", "window_end"));
        joined.select("symbol", "bought", "sold").output("out");
        TestJob.of(pipeline)
                .publish("bought", 0, "A", "10", 3)
                .publish("sold", 1, "A", "10", 2)
                .finish()
                .expect("out", row("A", 3, 2));
    }

    @Test
    void aStaticTable() {
        RowStream orders = pipeline.input("orders", ORDER, TIME);
        RowStream limits = pipeline.table("limits", LIMIT);
        RowStream checked = orders.leftJoin(limits, Join.on("account"));
        checked.select("order_id", "most").output("out");
        TestJob.of(pipeline)
                .publish("limits", "a", 500)
                .end("limits")
                .publish("orders", 0, 1, "a")
                .expect("out", row(1, 500));
    }

    @Test
    void anAsOfJoin() {
        RowStream trades = pipeline.input("trades", TRADE, TIME);
        RowStream quotes = pipeline.input("quotes", QUOTE, TIME);
        RowStream joined =
                trades.leftJoin(quotes, Join.asOf("symbol").prefix("quote_").tolerance(ofSeconds(5)));
        joined.select("qty", "quote_bid").output("out");
        TestJob.of(pipeline)
                .publish("quotes", 0, "A", 9)
                .publish("trades", 5 * SECOND, "A", "10", 1)
                .publish("trades", 6 * SECOND, "A", "10", 2)
                .finish()
                .expect("out", row(1, 9), row(2, null));
    }

    @Test
    void horizons() {
        RowStream fills = pipeline.input("fills", TRADE, TIME);
        RowStream quotes = pipeline.input("quotes", QUOTE, TIME);
        RowStream joined = fills.leftJoin(
                quotes,
                Join.asOf("symbol").prefix("quote_").horizons(ofSeconds(-1), ZERO, ofMillis(100), ofMinutes(1)));
        joined.select("horizon", "quote_bid").output("out");
        TestJob.of(pipeline)
                .publish("quotes", 0, "A", 9)
                .publish("fills", 0, "A", "10", 1)
                .publish("quotes", SECOND, "A", 11)
                .finish()
                .expect("out", row(-SECOND, null), row(0, 9), row(SECOND / 10, 9), row(MINUTE, 11));
    }

    @Test
    void aTableThatChanges() {
        Schema money = Schema.builder()
                .timestamp("ts")
                .string("currency")
                .int64("value")
                .build();
        RowStream payments = pipeline.input("payments", money, TIME);
        RowStream rates = pipeline.input("rates", money, TIME);
        RowStream joined = payments.join(
                rates.upsertBy("currency").retainForever(),
                Join.asOf("currency").prefix("rate_").retracting());
        joined.select("value", "rate_value").output("out");
        TestJob.of(pipeline)
                .publish("rates", 0, "EUR", 2)
                .publish("payments", 9, "EUR", 100)
                .expectTable("out", row(100, 2))
                .publish("rates", 5, "EUR", 3)
                .expectTable("out", row(100, 3));
    }

    private RowStream volumes(String name) {
        return pipeline.input(name, TRADE, TIME)
                .groupBy("symbol")
                .window(Windows.tumbling(ofMinutes(1)))
                .aggregate(sum("qty").as(name));
    }
}
