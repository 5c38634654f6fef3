package dev.tailrace.cli;

import static dev.tailrace.operators.Expressions.col;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.row.Schema;
import dev.tailrace.feeds.Fix;
import dev.tailrace.operators.Expression;
import dev.tailrace.operators.Keep;
import dev.tailrace.operators.RowStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** The fills among FIX execution reports, each once however often it was sent. */
record FixTrades(Source source) implements Trades {
    private static final Schema REPORT = Schema.builder()
            .timestamp("ts")
            .string("symbol")
            .string("side")
            .string("order_id")
            .string("exec_id")
            .string("exec_trans_type")
            .nullable()
            .string("exec_type")
            .nullable()
            .decimal("last_price", 38, 18)
            .nullable()
            .decimal("last_qty", 38, 18)
            .nullable()
            .build();

    /** Ids need be unique only within a day, and a report is resent within its session. */
    private static final Duration RESENT_WITHIN = Duration.ofHours(12);

    static Trades of(Path file) {
        return new FixTrades(Fix.source(file, Fix.executionReports()));
    }

    static Trades of(InputStream stream, String name) {
        return new FixTrades(Fix.source(stream, name, Fix.executionReports()));
    }

    @Override
    public Schema schema() {
        return REPORT;
    }

    @Override
    public String time() {
        return "ts";
    }

    /** FIX 4.0 has no ExecType. Up to 4.2 a fill's is 1 or 2, and from 4.3 it is F. */
    @Override
    public RowStream trades(RowStream input) {
        Expression isFill = col("exec_trans_type")
                .orElse("0")
                .eq("0")
                .and(col("exec_type").orElse("F").in("1", "2", "F"))
                .and(col("last_qty").gt(0));
        return input.where(isFill)
                .groupBy("symbol", "side", "order_id", "exec_id", "last_price", "last_qty")
                .deduplicate(Keep.first().byArrival().timeToLive(RESENT_WITHIN))
                .select(
                        col("ts").as("time"),
                        col("symbol"),
                        col("last_price").as("price"),
                        col("last_qty").as("qty"));
    }

    @Override
    public Optional<Concern> concern(RowStream input) {
        return Optional.of(Concern.amendments(input.where(
                col("exec_trans_type").in("1", "2").or(col("exec_type").in("G", "H")))));
    }
}
