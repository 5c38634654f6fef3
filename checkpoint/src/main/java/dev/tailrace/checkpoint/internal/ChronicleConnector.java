package dev.tailrace.checkpoint.internal;

import dev.tailrace.checkpoint.ChronicleQueues;
import dev.tailrace.core.io.Connector;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.TableOptions;

/** Serves SQL's {@code 'chronicle'}, with {@link ChronicleQueues}. */
public final class ChronicleConnector implements Connector {
    public ChronicleConnector() {}

    @Override
    public boolean serves(TableOptions table) {
        return table.is("connector", "chronicle");
    }

    @Override
    public String describe() {
        return "'chronicle'";
    }

    @Override
    public Source source(TableOptions table) {
        return ChronicleQueues.source(table.path("path"));
    }

    @Override
    public Sink sink(TableOptions table) {
        return ChronicleQueues.sink(table.path("path"));
    }
}
