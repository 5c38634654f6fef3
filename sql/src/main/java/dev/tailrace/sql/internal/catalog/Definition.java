package dev.tailrace.sql.internal.catalog;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.RowStream;
import dev.tailrace.sql.internal.text.Token;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Something that a query can name after {@code FROM}. */
public sealed interface Definition permits Definition.Table, Definition.View, Definition.Given {
    String name();

    /** A column with a type, or else a computed one with its expression. */
    record Column(Token name, @Nullable DataType type, List<Token> expression) {}

    /** The column that gives event time, and how far the watermark trails it. */
    record Watermark(Token column, Duration delay) {}

    /** What {@code CREATE TABLE} says. With no columns, the connector is to infer them. */
    record Table(
            Token token,
            List<Column> columns,
            @Nullable Watermark watermark,
            List<String> key,
            Map<Token, String> options)
            implements Definition {
        @Override
        public String name() {
            return token.text();
        }

        /** The options are left out, since they may hold passwords. */
        @Override
        public String toString() {
            return name();
        }
    }

    /** A query under a name, with new names for its columns if there are any. */
    record View(String name, List<String> columns, List<Token> query) implements Definition {}

    /**
     * Rows that are already in the pipeline, or come into it when first asked for.
     *
     * @param timeColumn the column that is their event time
     */
    record Given(String name, Schema schema, @Nullable String timeColumn, Supplier<RowStream> stream)
            implements Definition {}
}
