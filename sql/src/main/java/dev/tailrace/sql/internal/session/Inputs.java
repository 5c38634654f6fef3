package dev.tailrace.sql.internal.session;

import dev.tailrace.core.io.Connector;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.sql.internal.catalog.Definition;
import dev.tailrace.sql.internal.catalog.Options;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Brings declared tables into the pipeline when a query first reads them, and makes their sources for each job. */
final class Inputs {
    private final Pipeline pipeline;
    private final Map<String, RowStream> streams = new HashMap<>();
    private final Map<String, Options> fed = new LinkedHashMap<>();
    private final Set<String> tables = new HashSet<>();

    Inputs(Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    /** The columns that are read or written: all but the computed ones. Those of the key and the watermark are never NULL. */
    static Schema storedColumns(Definition.Table table) {
        Schema.Builder schema = Schema.builder();
        for (Definition.Column column : table.columns()) {
            String name = column.name().text();
            if (column.type() != null) {
                schema.column(
                        name,
                        table.key().contains(name) || name.equals(timeColumn(table))
                                ? column.type().notNull()
                                : column.type());
            }
        }
        return schema.build();
    }

    static @Nullable String timeColumn(Definition.Table table) {
        return table.watermark() == null ? null : table.watermark().column().text();
    }

    /** A table that has no time and ends is loaded first, if the query also reads a stream. */
    void planFor(List<Definition.Table> read, boolean alsoStreams, Path folder) {
        List<Definition.Table> fixed = read.stream()
                .filter(table -> table.watermark() == null
                        && table.key().isEmpty()
                        && !table.options().isEmpty())
                .filter(table -> new Options(table, storedColumns(table), false, folder)
                        .make(Connector::source)
                        .bounded())
                .toList();
        if (alsoStreams || fixed.size() < read.size()) {
            fixed.forEach(table -> tables.add(table.name()));
        }
    }

    RowStream stream(Definition.Table table, Path folder) {
        RowStream known = streams.get(table.name());
        if (known != null) {
            return known;
        }
        Schema schema = storedColumns(table);
        if (!table.options().isEmpty()) {
            Options options = new Options(table, schema, false, folder);
            options.make(Connector::source);
            fed.put(table.name(), options);
        }
        Definition.Watermark watermark = table.watermark();
        if (watermark != null && !schema.has(watermark.column().text())) {
            throw watermark
                    .column()
                    .error("A watermark on a computed column is not supported. Declare the column as a TIMESTAMP.");
        }
        RowStream rows = watermark != null
                ? pipeline.input(
                        table.name(),
                        schema,
                        EventTime.of(watermark.column().text()).delay(watermark.delay()))
                : tables.contains(table.name())
                        ? pipeline.table(table.name(), schema)
                        : pipeline.input(table.name(), schema);
        rows = table.key().isEmpty()
                ? rows
                : rows.upsertBy(table.key().toArray(String[]::new)).retainForever();
        streams.put(table.name(), rows);
        return rows;
    }

    void bind(JobOptions.Builder job) {
        fed.forEach((name, options) -> job.source(name, options.make(Connector::source)));
    }
}
