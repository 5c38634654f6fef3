package dev.tailrace.sql.internal.catalog;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.RowStream;
import dev.tailrace.sql.internal.text.SqlError;
import dev.tailrace.sql.internal.text.Token;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Something that a query can name after {@code FROM}. */
public sealed interface Definition permits Definition.Table, Definition.View, Definition.Given {
    String name();

    /**
     * A column with a type, or else a computed one with its expression.
     *
     * @param isDate whether it is a {@code DATE}, which is stored as a timestamp
     */
    record Column(Token name, @Nullable DataType type, boolean isDate, List<Token> expression) {}

    /** The column that gives event time, and how far the watermark trails it. */
    record Watermark(Token column, Duration delay) {}

    /** What {@code CREATE TABLE} says. With no columns, the connector is to infer them. */
    record Table(
            Token token,
            List<Column> columns,
            @Nullable Watermark watermark,
            List<String> key,
            Map<Token, String> options,
            Path folder)
            implements Definition {
        @Override
        public String name() {
            return token.text();
        }

        public @Nullable String timeColumn() {
            return watermark == null ? null : watermark.column().text();
        }

        public Set<String> dates() {
            return columns.stream()
                    .filter(Column::isDate)
                    .map(column -> column.name().text())
                    .collect(Collectors.toSet());
        }

        public boolean hasStoredColumns() {
            return columns.stream().anyMatch(column -> column.type() != null);
        }

        /** The columns that are read or written: all but the computed ones. Those of the key and the watermark are never NULL. */
        public Schema storedColumns() {
            Schema.Builder schema = Schema.builder();
            for (Column column : columns) {
                String name = column.name().text();
                if (column.type() != null) {
                    schema.column(
                            name,
                            key.contains(name) || name.equals(timeColumn())
                                    ? column.type().notNull()
                                    : column.type());
                }
            }
            return schema.build();
        }

        /** This table with inferred columns before its computed ones. */
        public Table withStored(Schema schema) {
            List<Column> all = new ArrayList<>();
            schema.fields()
                    .forEach(field -> all.add(
                            new Column(token.as(Token.Kind.QUOTED, field.name()), field.type(), false, List.of())));
            for (Column column : columns) {
                if (schema.has(column.name().text())) {
                    throw column.name().error("The table already has a column of this name. Choose another.");
                }
                all.add(column);
            }
            List<String> names =
                    all.stream().map(column -> column.name().text()).toList();
            for (String name :
                    Stream.concat(key.stream(), Stream.ofNullable(timeColumn())).toList()) {
                if (!names.contains(name)) {
                    throw token.error("There is no column '%s'.%s The columns are %s."
                            .formatted(name, SqlError.suggest(name, names), names));
                }
            }
            return new Table(token, all, watermark, key, options, folder);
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
     * @param dates the timestamp columns that SQL takes for dates
     */
    record Given(
            String name,
            Schema schema,
            Set<String> dates,
            @Nullable String timeColumn,
            Supplier<RowStream> stream) implements Definition {}
}
