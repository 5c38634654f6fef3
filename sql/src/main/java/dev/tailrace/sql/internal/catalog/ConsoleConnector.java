package dev.tailrace.sql.internal.catalog;

import dev.tailrace.core.io.Connector;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.TableOptions;
import dev.tailrace.operators.Sinks;

/** Serves {@code 'print'} and {@code 'blackhole'}. Both take any changelog. */
public final class ConsoleConnector implements Connector {
    public ConsoleConnector() {}

    @Override
    public boolean serves(TableOptions table) {
        return table.is("connector", "print") || table.is("connector", "blackhole");
    }

    @Override
    public String describe() {
        return "'print' or 'blackhole'";
    }

    @Override
    public Sink sink(TableOptions table) {
        return table.is("connector", "print") ? Sinks.console() : Sinks.changelog((row, context) -> {});
    }
}
