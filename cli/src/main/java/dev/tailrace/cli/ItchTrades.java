package dev.tailrace.cli;

import static dev.tailrace.operators.Expressions.col;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.row.Schema;
import dev.tailrace.feeds.Itch;
import dev.tailrace.operators.RowStream;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Optional;

/** The executions and crosses of an ITCH file that count towards volume. */
record ItchTrades(Source source) implements Trades {
    static Trades of(Path file, LocalDate day) {
        return new ItchTrades(Itch.source(file, day));
    }

    @Override
    public Schema schema() {
        return Itch.EVENT;
    }

    @Override
    public String time() {
        return "ts";
    }

    /** A cross that matched nothing is reported with no shares, and its price is not that of a trade. */
    @Override
    public RowStream trades(RowStream input) {
        return input.where(col("printed").and(col("size").gt(0)))
                .select(
                        col("ts").as("time"),
                        col("symbol"),
                        col("price"),
                        col("size").as("qty"));
    }

    @Override
    public Optional<Concern> concern(RowStream input) {
        return Optional.of(Concern.amendments(input.where(col("action").eq("B"))));
    }
}
