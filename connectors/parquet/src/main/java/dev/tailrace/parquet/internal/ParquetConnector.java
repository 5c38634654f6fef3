package dev.tailrace.parquet.internal;

import dev.tailrace.core.io.Connector;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.TableOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.parquet.Parquet;
import dev.tailrace.parquet.ParquetSink;
import dev.tailrace.parquet.ParquetSource;
import java.io.IOException;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Optional;

/** Serves SQL's {@code 'filesystem'} with the format {@code 'parquet'}. */
public final class ParquetConnector implements Connector {
    private static final String ROWS = "sink.rolling-policy.rows";

    public ParquetConnector() {}

    @Override
    public boolean serves(TableOptions table) {
        return table.is("connector", "filesystem") && table.is("format", "parquet");
    }

    @Override
    public String describe() {
        return "'filesystem' with the format 'parquet'";
    }

    @Override
    public Source source(TableOptions table) {
        return table.readFiles("path", file -> {
            ParquetSource.Builder source = Parquet.sourceBuilder(file);
            table.timeUnit("parquet.time-unit", source::timeUnit);
            table.read(
                    "parquet.time-zone",
                    "a time zone such as 'America/New_York'",
                    zone -> source.zone(ZoneId.of(zone)));
            table.constant("parquet.rounding", RoundingMode.class, source::rounding);
            table.withPrefix("parquet.column.").forEach(source::column);
            return source.build();
        });
    }

    @Override
    public Sink sink(TableOptions table) {
        Path path = table.path("path");
        if (table.get(ROWS).isEmpty()
                && !Files.isDirectory(path)
                && !table.require("path").endsWith("/")) {
            return Parquet.sink(path);
        }
        ParquetSink.Builder parts = Parquet.partsBuilder(path);
        table.number(ROWS, parts::rowsPerPart);
        return parts.build();
    }

    @Override
    public Optional<Schema> inferSchema(TableOptions table) throws IOException {
        return Optional.of(Parquet.inferSchema(table.files("path").get(0)));
    }
}
