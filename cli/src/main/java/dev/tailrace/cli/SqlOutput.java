package dev.tailrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.files.Csv;
import dev.tailrace.files.CsvSinkBuilder;
import dev.tailrace.files.FileSink;
import dev.tailrace.files.Json;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chooses how a query's result is printed, from the mode, the format, the query and whether a person is watching. */
final class SqlOutput {
    enum Mode {
        APPEND,
        UPDATE,
        RETRACT,
        COMPLETE,
        FINAL
    }

    enum Style {
        TABLE,
        CSV,
        JSON
    }

    private static final String NAME = "standard output";
    private static final Duration ON_SCREEN = Duration.ofMillis(250);
    private static final Duration IN_A_PIPE = Duration.ofSeconds(1);

    private final Console console;
    private final @Nullable Mode mode;
    private final Style style;
    private final boolean keepFormulas;
    private final HeldTable held = new HeldTable();
    private @Nullable TablePrinter printer;

    SqlOutput(Console console, @Nullable Mode mode, @Nullable Style style, boolean keepFormulas) {
        this.console = console;
        this.mode = mode;
        this.style = style != null ? style : console.outIsTerminal() ? Style.TABLE : Style.CSV;
        this.keepFormulas = keepFormulas;
    }

    boolean isComplete() {
        return mode == Mode.COMPLETE;
    }

    /** What of this changes the job's state. */
    String identity() {
        return mode == Mode.COMPLETE ? ", --mode complete" : mode == Mode.FINAL ? ", --mode final" : "";
    }

    /** @param checkpointed whether the job may start in the middle, so that only its own state can hold the table */
    void attach(Pipeline pipeline, RowStream query, boolean checkpointed) {
        boolean onScreen = style == Style.TABLE && console.outIsTerminal();
        if (mode == Mode.COMPLETE) {
            hold(query, Sinks.complete(onScreen ? ON_SCREEN : IN_A_PIPE, held::replace), onScreen);
        } else if (mode == Mode.FINAL && checkpointed) {
            FinalRows.of(pipeline, query).to(changes(query.schema(), OutputMode.APPEND, true));
        } else if (mode == Mode.FINAL && query.isUpdating()) {
            hold(query, held, false);
        } else if (mode == null && query.isUpdating() && onScreen && !checkpointed) {
            hold(query, held, true);
        } else {
            query.to(changes(query.schema(), changesOf(query), checkpointed || mode != Mode.FINAL));
        }
    }

    /** Shows the table as it now stands, if that is what is printed. */
    void refresh() throws IOException {
        if (printer != null && mode != Mode.FINAL && held.hasChanged()) {
            printer.show(held.take());
        }
    }

    void end() throws IOException {
        if (printer != null && held.isWhole()) {
            printer.showLast(held.take());
        }
    }

    private void hold(RowStream rows, Sink sink, boolean inPlace) {
        printer = new TablePrinter(console, text(rows.schema()), inPlace);
        rows.to(sink);
    }

    private OutputMode changesOf(RowStream query) {
        boolean keyed = query.key().isPresent();
        if (mode == Mode.APPEND && query.isUpdating()) {
            throw new IllegalArgumentException(
                    "The query updates its rows, so --mode append cannot show it. Give %sretract, complete or final."
                            .formatted(keyed ? "update, " : ""));
        }
        if (mode == Mode.UPDATE && query.isUpdating() && !keyed) {
            throw new IllegalArgumentException(
                    "The query's rows have no key, so --mode update cannot show them. Select the GROUP BY columns, or give retract.");
        }
        if (mode == Mode.UPDATE || mode == Mode.RETRACT) {
            return mode == Mode.UPDATE ? OutputMode.UPDATE : OutputMode.RETRACT;
        }
        return !query.isUpdating() ? OutputMode.APPEND : keyed ? OutputMode.UPDATE : OutputMode.RETRACT;
    }

    /** @param live whether rows must appear as they come */
    private Sink changes(Schema schema, OutputMode changes, boolean live) {
        String column = "op";
        while (schema.has(column)) {
            column = "_" + column;
        }
        boolean plain = changes == OutputMode.APPEND;
        return switch (style) {
            case TABLE -> {
                TableSink table = new TableSink(console, live);
                yield plain ? table : new ChangeColumnSink(table, schema, column, changes);
            }
            case CSV -> {
                CsvSinkBuilder csv = Csv.sinkBuilder(console.out(), NAME);
                csv = keepFormulas ? csv.keepFormulas() : csv;
                yield (plain ? csv : csv.changeColumn(column, changes)).build();
            }
            case JSON -> {
                FileSink.Builder json = FileSink.builder(console.out(), NAME, Json.format());
                yield (plain ? json : json.changeColumn(column, changes)).build();
            }
        };
    }

    private Function<List<Row>, String> text(Schema schema) {
        if (style == Style.TABLE) {
            return rows -> new Table(schema).render(rows);
        }
        Format csv = (keepFormulas ? Csv.formatBuilder().keepFormulas() : Csv.formatBuilder()).build();
        Format.Encoder encoder = (style == Style.CSV ? csv : Json.format()).encoder(schema);
        String header = style == Style.CSV ? header(schema, csv) : "";
        return rows -> rows.stream().map(row -> line(encoder, row)).collect(Collectors.joining("", header, ""));
    }

    private static String header(Schema schema, Format csv) {
        Schema.Builder names = Schema.builder();
        schema.names().forEach(names::string);
        RowBuilder header = names.build().newRow();
        schema.names().forEach(name -> header.setObject(name, name));
        return line(csv.encoder(header.schema()), header);
    }

    private static String line(Format.Encoder encoder, Row row) {
        return UTF_8.decode(encoder.encode(row)) + "\n";
    }
}
