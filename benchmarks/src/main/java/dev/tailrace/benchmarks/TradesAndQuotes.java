package dev.tailrace.benchmarks;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.job.RowBatch;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import dev.tailrace.operators.Join;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import java.time.Duration;

/** The {@code asof} workload: ten rows of the feed are quotes, and the next is a trade that takes the quote of its time. */
final class TradesAndQuotes {
    static final int QUOTES_TO_A_TRADE = 10;

    private static final Schema QUOTE = Schema.builder()
            .timestamp("ts")
            .string("symbol")
            .decimal("bid", Pipelines.SCALE)
            .decimal("ask", Pipelines.SCALE)
            .build();
    private static final TimestampField TS = QUOTE.timestampField("ts");
    private static final StringField SYMBOL = QUOTE.stringField("symbol");
    private static final DecimalField BID = QUOTE.decimalField("bid");
    private static final DecimalField ASK = QUOTE.decimalField("ask");

    private TradesAndQuotes() {}

    static Pipeline pipeline(Results results, boolean stored) {
        Pipeline pipeline = Pipeline.named("asof");
        EventTime time = EventTime.of("ts").delay(Duration.ofMillis(Workload.WATERMARK_DELAY_MS));
        RowStream matches = pipeline.input("trades", Pipelines.TRADE, time)
                .join(pipeline.input("quotes", QUOTE, time), Join.asOf("symbol").prefix("quote_"));
        if (stored) {
            matches.output(Pipelines.STORE);
        }

        Schema match = matches.schema();
        StringField symbol = match.stringField("symbol");
        Int64Field id = match.int64Field("id");
        TimestampField quoted = match.timestampField("quote_ts");
        DecimalField bid = match.decimalField("quote_bid");
        DecimalField ask = match.decimalField("quote_ask");
        matches.to(Sinks.forEach(row -> results.match(
                row.get(symbol),
                row.get(id),
                row.get(quoted) / Pipelines.NANOS_PER_MS,
                row.get(bid, Pipelines.SCALE),
                row.get(ask, Pipelines.SCALE))));
        return pipeline;
    }

    static void publish(Feed feed, Publisher trades, Publisher quotes, int batch) {
        if (batch > 1) {
            publishInBatches(feed, trades, quotes, batch);
            return;
        }
        RowBuilder trade = trades.newRow();
        RowBuilder quote = quotes.newRow();
        Trade next = new Trade();
        for (long i = 0; i < feed.rows; i++) {
            feed.fill(i, next);
            if (isTrade(i)) {
                trades.publish(Pipelines.fill(trade, next));
            } else {
                quotes.publish(fill(quote, next));
            }
        }
    }

    private static void publishInBatches(Feed feed, Publisher trades, Publisher quotes, int batch) {
        RowBuilder trade = trades.newRow();
        RowBuilder quote = quotes.newRow();
        RowBatch tradeBatch = trades.newBatch();
        RowBatch quoteBatch = quotes.newBatch();
        Trade next = new Trade();
        for (long i = 0; i < feed.rows; i++) {
            feed.fill(i, next);
            if (isTrade(i)) {
                tradeBatch.add(Pipelines.fill(trade, next));
            } else if (quoteBatch.add(fill(quote, next)).size() == batch) {
                quotes.publish(quoteBatch);
                trades.publish(tradeBatch);
            }
        }
        quotes.publish(quoteBatch);
        trades.publish(tradeBatch);
    }

    private static boolean isTrade(long row) {
        return row % (QUOTES_TO_A_TRADE + 1) == QUOTES_TO_A_TRADE;
    }

    /** The feed's price is the bid, and its quantity the spread. */
    private static RowBuilder fill(RowBuilder row, Trade quote) {
        return row.set(TS, quote.time * Pipelines.NANOS_PER_MS)
                .set(SYMBOL, quote.symbol)
                .set(BID, quote.price, Pipelines.SCALE)
                .set(ASK, quote.price + quote.qty, Pipelines.SCALE);
    }
}
