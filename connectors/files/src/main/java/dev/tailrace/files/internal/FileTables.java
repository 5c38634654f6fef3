package dev.tailrace.files.internal;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.TableOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.files.Content;
import dev.tailrace.files.Csv;
import dev.tailrace.files.CsvSinkBuilder;
import dev.tailrace.files.DirectorySource;
import dev.tailrace.files.FileSink;
import dev.tailrace.files.FileSource;
import dev.tailrace.files.GrowingFileSource;
import dev.tailrace.files.Json;
import dev.tailrace.files.Rollover;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** The sources and sinks of tables that are files of text. */
final class FileTables {
    private static final String MONITOR = "source.monitor-interval";
    private static final String ROLLING = "sink.rolling-policy.";
    private static final long PART_BYTES = 128 << 20;

    private FileTables() {}

    static Source source(TableOptions table) {
        if (table.get(MONITOR).isPresent()) {
            return Files.isDirectory(table.path("path"))
                            || table.require("path").endsWith("/")
                    ? watched(table)
                    : followed(table);
        }
        if (table.is("format", "csv")) {
            return table.readFiles(
                    "path",
                    file -> FormatOptions.csvFile(table, Csv.sourceBuilder(file))
                            .build());
        }
        Format format = table.format("format");
        return table.readFiles("path", file -> FileSource.builder(file, format).build());
    }

    static Content content(TableOptions table) {
        if (!table.is("format", "csv")) {
            return Content.lines(table.format("format"));
        }
        return Content.csv(builder -> FormatOptions.csvFile(table, builder));
    }

    static Schema inferSchema(TableOptions table) throws IOException {
        Path first = table.files("path").get(0);
        return switch (table.require("format")) {
            case "csv" -> FormatOptions.csvFile(table, Csv.sourceBuilder(first)).inferSchema();
            case "json" -> Json.inferSchema(first);
            default -> Schema.builder().string("line").build();
        };
    }

    static Sink sink(TableOptions table) {
        Path path = table.path("path");
        boolean isFolder = Files.isDirectory(path) || table.require("path").endsWith("/");
        boolean gzip = table.choice("sink.compression", "auto", "gzip").equals("gzip")
                || path.toString().endsWith(".gz");
        Path file = isFolder ? path.resolve("part." + table.require("format") + (gzip ? ".gz" : "")) : path;
        Optional<Rollover> rolling = rollover(table, isFolder);
        Optional<String> changes = table.get("sink.change-column");
        OutputMode mode = table.key().isEmpty() ? OutputMode.RETRACT : OutputMode.UPDATE;
        boolean overwrite = table.flag("sink.overwrite");
        if (table.is("format", "csv")) {
            CsvSinkBuilder csv = Csv.sinkBuilder(file);
            FormatOptions.separator(table, "csv.", csv::separator);
            rolling.ifPresent(csv::rolling);
            changes.ifPresent(column -> csv.changeColumn(column, mode));
            when(table.flag("csv.keep-formulas"), csv::keepFormulas);
            when(gzip, csv::gzip);
            when(overwrite, csv::replaceExisting);
            return csv.build();
        }
        FileSink.Builder lines = FileSink.builder(file, table.format("format"));
        rolling.ifPresent(lines::rolling);
        changes.ifPresent(column -> lines.changeColumn(column, mode));
        when(gzip, lines::gzip);
        when(overwrite, lines::replaceExisting);
        return lines.build();
    }

    private static Source watched(TableOptions table) {
        DirectorySource.Builder folder = DirectorySource.builder(table.path("path"), content(table));
        table.duration(MONITOR, folder::checkEvery);
        table.duration("source.settle-time", folder::settleTime);
        table.read("source.path.glob", "a glob such as '*.csv'", folder::matching);
        return folder.build();
    }

    private static Source followed(TableOptions table) {
        GrowingFileSource.Builder file = GrowingFileSource.builder(table.path("path"), content(table));
        table.duration(MONITOR, file::checkEvery);
        return file.build();
    }

    private static Optional<Rollover> rollover(TableOptions table, boolean isFolder) {
        Rollover.Builder rule = Rollover.builder().bytes(PART_BYTES);
        table.size(ROLLING + "file-size", rule::bytes);
        table.duration(ROLLING + "rollover-interval", rule::age);
        table.number(ROLLING + "rows", rule::rows);
        table.duration(ROLLING + "event-time", rule::eventTime);
        boolean asked = Stream.of("file-size", "rollover-interval", "rows", "event-time")
                .anyMatch(limit -> table.get(ROLLING + limit).isPresent());
        return asked || isFolder ? Optional.of(rule.build()) : Optional.empty();
    }

    private static void when(boolean wanted, Runnable option) {
        if (wanted) {
            option.run();
        }
    }
}
