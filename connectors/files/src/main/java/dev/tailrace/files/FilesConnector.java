package dev.tailrace.files;

import dev.tailrace.core.io.Connector;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.TableOptions;

/** Serves SQL's {@code 'connector' = 'filesystem'}. It is public only for {@link java.util.ServiceLoader}. */
public final class FilesConnector implements Connector {
    public FilesConnector() {}

    @Override
    public boolean serves(TableOptions table) {
        return table.get("connector").orElse("").equals("filesystem")
                && table.get("format").orElse("").equals("csv");
    }

    @Override
    public String describe() {
        return "'filesystem' with the format 'csv'";
    }

    @Override
    public Source source(TableOptions table) {
        return Csv.source(table.path("path"));
    }

    @Override
    public Sink sink(TableOptions table) {
        return Csv.sink(table.path("path"));
    }
}
