package dev.tailrace.operators.simulation;

import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Expressions.literal;

import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Expression;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The row of every stream in a {@link Scenario}, so that any step can follow any other. */
record Fact(long ts, String symbol, long price, long qty) {
    static final long SECOND = 1_000_000_000;
    static final Schema SCHEMA = Schema.builder()
            .timestamp("ts")
            .string("symbol")
            .int64("price")
            .int64("qty")
            .build();
    static final Function<Row, Fact> READER = SCHEMA.reader(Fact.class);
    /** The event time of a window's result. */
    static final Expression LAST_INSTANT = col("window_end").minus(Duration.ofNanos(1));

    private static final BiConsumer<Fact, RowBuilder> WRITER = SCHEMA.writer(Fact.class);

    static Expression[] columns(Expression time) {
        return columns(time, col("price"), col("qty"));
    }

    /** The columns of a fact, none of them nullable. */
    static Expression[] columns(Expression time, Expression price, Expression qty) {
        return new Expression[] {
            time.orElse(literal(Instant.EPOCH)).as("ts"),
            col("symbol").orElse("").as("symbol"),
            price.orElse(0).as("price"),
            qty.orElse(0).as("qty")
        };
    }

    RowBuilder into(RowBuilder row) {
        WRITER.accept(this, row);
        return row;
    }

    Fact at(long time) {
        return new Fact(time, symbol, price, qty);
    }
}
