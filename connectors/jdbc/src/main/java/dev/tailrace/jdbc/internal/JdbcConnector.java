package dev.tailrace.jdbc.internal;

import dev.tailrace.core.io.Connector;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.TableOptions;
import dev.tailrace.jdbc.Database;
import dev.tailrace.jdbc.JdbcSink;
import java.util.Map;
import java.util.Optional;

/** Serves SQL's {@code 'jdbc'}. */
public final class JdbcConnector implements Connector {
    public JdbcConnector() {}

    @Override
    public boolean serves(TableOptions table) {
        return table.is("connector", "jdbc");
    }

    @Override
    public String describe() {
        return "'jdbc'";
    }

    @Override
    public Source source(TableOptions table) {
        Database database = database(table);
        Optional<String> name = table.get("table-name");
        return table.get("scan.query")
                .map(database::query)
                .orElseGet(() -> database.table(name.orElseGet(() -> table.require("table-name"))));
    }

    @Override
    public Sink sink(TableOptions table) {
        Database database = database(table);
        String name = table.require("table-name");
        int dot = name.indexOf('.');
        String bare = name.substring(dot + 1);
        JdbcSink.Builder sink = table.key().isEmpty()
                ? database.appendBuilder(bare)
                : database.upsertBuilder(bare, table.key().toArray(String[]::new));
        if (dot >= 0) {
            sink.schema(name.substring(0, dot));
        }
        table.get("sink.name").ifPresent(sink::name);
        table.number("sink.buffer-flush.max-rows", rows -> sink.batchRows(Math.toIntExact(rows)));
        table.number("sink.max-retries", count -> sink.retries(Math.toIntExact(count)));
        return sink.build();
    }

    private static Database database(TableOptions table) {
        Map<String, String> properties = table.withPrefix("properties.");
        table.get("username").ifPresent(user -> properties.put("user", user));
        table.get("password").ifPresent(password -> properties.put("password", password));
        // Drivers register themselves, and a script must not choose a class to load.
        table.get("driver");
        return Database.at(table.require("url"), properties);
    }
}
