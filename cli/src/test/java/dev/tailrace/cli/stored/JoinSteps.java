package dev.tailrace.cli.stored;

import static dev.tailrace.operators.Expressions.col;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.tailrace.operators.Join;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Windows;

/** Every kind of join, and the inputs that keep rows. */
final class JoinSteps {
    private JoinSteps() {}

    static void declare(StoredJob job) {
        Market market = job.market;
        RowStream trades = market.trades.select("symbol", "id", "price");
        RowStream orders = market.orders.select("symbol", "id", "price");
        RowStream quotes = market.quotes.select("symbol", "price");
        RowStream rates = market.rates.select("symbol", "price");

        job.output("inner", trades.join(quotes, Join.on("symbol", "price")));
        job.output(
                "expiring",
                trades.leftJoin(quotes, Join.on("price").prefix("a_").timeToLive(ofSeconds(2))));
        job.output("full", orders.fullJoin(quotes, Join.on("symbol", "price")));
        job.output("keyed", orders.rightJoin(trades, Join.on("id").prefix("b_")));
        job.output("semi", orders.semiJoin(rates, Join.on("symbol")));
        job.output("anti", trades.antiJoin(orders, Join.on("symbol", "price")));
        job.output("table", trades.leftJoin(market.limits, Join.on("symbol")));

        job.output(
                "interval",
                trades.fullJoin(
                        quotes,
                        Join.interval(ofSeconds(-1), ofMillis(500), "symbol")
                                .prefix("c_")
                                .where(col("price").gt(col("c_price")))));
        job.output("window", trades.leftJoin(quotes, Join.window(Windows.tumbling(ofSeconds(2)), "symbol", "price")));

        job.output(
                "as_of",
                trades.leftJoin(
                        quotes,
                        Join.asOf("symbol")
                                .prefix("d_")
                                .tolerance(ofSeconds(1))
                                .horizons(ofSeconds(-2), ZERO, ofSeconds(1))));
        // So many versions of one key that the older ones have a table of their own.
        job.output("long_ago", trades.leftJoin(quotes, Join.asOf().prefix("h_").horizons(ofSeconds(-7))));
        job.output(
                "retracting",
                trades.leftJoin(quotes, Join.asOf("symbol").prefix("e_").retracting()));
        job.output(
                "immediate",
                trades.join(quotes, Join.asOf("symbol").prefix("f_").immediate()));
        job.output(
                "versions",
                trades.leftJoin(rates, Join.asOf("symbol").prefix("g_").strictlyBefore()));

        job.output("latest_rates", market.rates);
        job.output("upserts", market.quotes.upsertBy("price").retain(ofSeconds(2)));
        job.output("jumps", market.jumpy.divertedJumps());
    }
}
