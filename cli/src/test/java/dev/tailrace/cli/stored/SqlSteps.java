package dev.tailrace.cli.stored;

import dev.tailrace.sql.Sql;
import java.util.Map;
import java.util.TreeMap;

/** Queries whose steps have derived names, so that a change in how Calcite plans or names them shows. */
final class SqlSteps {
    private static final Map<String, String> QUERIES = new TreeMap<>(Map.of(
            "grouped",
            """
            SELECT symbol, COUNT(*), SUM(price * qty) / SUM(qty) AS vwap, COUNT(DISTINCT venue) FILTER (WHERE buy) AS venues
            FROM trades GROUP BY symbol HAVING MAX(qty) > 2""",
            "computed_key",
            "SELECT UPPER(note), AVG(x + 0.5e0) AS mean FROM orders GROUP BY UPPER(note)",
            "hop",
            """
            SELECT symbol, window_end, MAX(price) AS high, APPROX_PERCENTILE(qty, 0.5) AS median
            FROM TABLE(HOP(TABLE trades, DESCRIPTOR(ts), INTERVAL '1' SECOND, INTERVAL '3' SECOND))
            GROUP BY symbol, window_start, window_end
            EMIT EARLY EVERY 3 ROWS, LATE UNTIL INTERVAL '1' SECOND""",
            "session",
            """
            SELECT symbol, window_start, SUM(qty) AS volume
            FROM TABLE(SESSION(TABLE trades PARTITION BY symbol, DESCRIPTOR(ts), INTERVAL '0.5' SECOND))
            GROUP BY symbol, window_start, window_end""",
            "over",
            """
            SELECT id, SUM(qty) OVER w AS volume, LAG(price) OVER (PARTITION BY symbol ORDER BY ts) AS previous FROM trades
            WINDOW w AS (PARTITION BY symbol ORDER BY ts RANGE BETWEEN INTERVAL '2' SECOND PRECEDING AND CURRENT ROW)""",
            "top",
            """
            SELECT * FROM (SELECT symbol, id, qty, ROW_NUMBER() OVER (PARTITION BY symbol ORDER BY qty DESC) AS rn FROM orders)
            WHERE rn <= 2""",
            "distinct",
            "SELECT DISTINCT symbol, price, venue FROM trades",
            "interval",
            """
            SELECT t.id, q.price FROM trades t LEFT JOIN quotes q
            ON t.symbol = q.symbol AND q.ts BETWEEN t.ts - INTERVAL '1' SECOND AND t.ts AND q.price > t.price""",
            "as_of",
            """
            SELECT t.id, t.price - q.price AS edge
            FROM trades t ASOF JOIN quotes q MATCH_CONDITION t.ts >= q.ts ON t.symbol = q.symbol""",
            "not_in",
            "SELECT id, price FROM orders WHERE price NOT IN (SELECT price FROM trades WHERE qty > 8)"));

    private SqlSteps() {}

    static void declare(StoredJob job) {
        Sql sql =
                Sql.on(job.pipeline).stream("trades", job.market.trades, "ts").stream("quotes", job.market.quotes, "ts")
                        .stream("orders", job.market.orders);
        QUERIES.forEach((name, query) -> job.output(name, sql.query(query)));
    }
}
