package dev.tailrace.sql.internal.session;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.sql.internal.catalog.Definition;
import dev.tailrace.sql.internal.catalog.Options;
import dev.tailrace.sql.internal.text.Refusal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Brings declared tables into the pipeline when a query first reads them, and makes their sources for each job. */
final class Inputs {
    private final Pipeline pipeline;
    private final Map<String, RowStream> streams = new HashMap<>();
    private final Map<String, Supplier<Source>> fed = new LinkedHashMap<>();
    private final Set<String> tables = new HashSet<>();
    private final FileUses files;

    Inputs(Pipeline pipeline, FileUses files) {
        this.pipeline = pipeline;
        this.files = files;
    }

    /** A table that has no time and ends is loaded before the rows that look it up. */
    void planLookups(List<Definition.Table> lookedUp, List<Definition.Table> asking) {
        List<Definition.Table> loaded =
                lookedUp.stream().filter(Inputs::isFixed).toList();
        for (Definition.Table table : loaded) {
            if (streams.containsKey(table.name()) && !isLoadedFirst(table)) {
                throw usedBothWays(table);
            }
            tables.add(table.name());
        }
        for (Definition.Table table : asking) {
            if (!loaded.isEmpty() && isLoadedFirst(table)) {
                throw usedBothWays(table);
            }
        }
    }

    /** So is one with no key, if the query also reads a stream, unless its own rows look others up. */
    void planFor(List<Definition.Table> read, List<Definition.Table> asking, boolean alsoStreams) {
        List<Definition.Table> fixed = read.stream()
                .filter(table -> table.key().isEmpty() && !asking.contains(table) && isFixed(table))
                .toList();
        if (alsoStreams || fixed.size() < read.size()) {
            fixed.stream()
                    .map(Definition.Table::name)
                    .filter(name -> !streams.containsKey(name))
                    .forEach(tables::add);
        }
    }

    boolean has(Definition.Table table) {
        return streams.containsKey(table.name());
    }

    boolean isLoadedFirst(Definition.Table table) {
        return tables.contains(table.name());
    }

    private static boolean isFixed(Definition.Table table) {
        return table.watermark() == null
                && !table.options().isEmpty()
                && new Options(table, table.storedColumns(), false).source().bounded();
    }

    private static Refusal usedBothWays(Definition.Table table) {
        return new Refusal(
                "SYSTEM_TIME",
                "Table '%s' would have to be loaded first for one use, and read as a stream for another. Declare it twice, under two names."
                        .formatted(table.name()));
    }

    /** @param time what adds the table's time column, if that is computed */
    RowStream stream(Definition.Table table, @Nullable ComputedTime time) {
        RowStream known = streams.get(table.name());
        if (known != null) {
            return known;
        }
        Options options = new Options(table, table.storedColumns(), false);
        if (!table.options().isEmpty()) {
            options.source();
            files.add(table, options, false);
            fed.put(
                    table.name(),
                    () -> time == null ? options.source() : new TimedSource(options.source(), time, table.key()));
        }
        Schema schema = time == null ? table.storedColumns() : time.schema();
        Definition.Watermark watermark = table.watermark();
        RowStream rows = watermark != null
                ? pipeline.input(table.name(), schema, options.eventTime(watermark))
                : tables.contains(table.name())
                        ? pipeline.table(table.name(), schema)
                        : pipeline.input(table.name(), schema);
        rows = table.key().isEmpty()
                ? rows
                : rows.upsertBy(table.key().toArray(String[]::new)).retainForever();
        streams.put(table.name(), rows);
        return rows;
    }

    /** An input that is like a stream of another pipeline, for a plan that will only be shown. */
    RowStream standIn(Definition.Given given) {
        return streams.computeIfAbsent(given.name(), name -> {
            RowStream real = given.stream().get();
            RowStream rows = given.timeColumn() == null
                    ? pipeline.input(name, given.schema())
                    : pipeline.input(name, given.schema(), EventTime.of(given.timeColumn()));
            return real.isUpdating()
                    ? rows.asChangelog(real.key().orElse(List.of()).toArray(String[]::new))
                    : rows;
        });
    }

    void bind(JobOptions.Builder job) {
        fed.forEach((name, source) -> job.source(name, source.get()));
    }
}
