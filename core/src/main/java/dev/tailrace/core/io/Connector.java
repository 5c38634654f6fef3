package dev.tailrace.core.io;

import dev.tailrace.core.row.Schema;
import java.io.IOException;
import java.util.Optional;

/**
 * Makes sources and sinks from options in text, as SQL's {@code WITH (...)} gives them. {@link java.util.ServiceLoader} finds
 * the implementations. A mistake in the options throws {@code IllegalArgumentException}; nothing is opened here.
 *
 * <p>Threading: each look-up makes a new instance, for the thread that reads the SQL.
 */
public interface Connector {
    /** Whether it serves a table with these options, as {@code 'connector'} and perhaps {@code 'format'} say. */
    boolean serves(TableOptions table);

    /** How to ask for it, for the message that lists the connectors at hand. */
    String describe();

    /** A new source, for one job. */
    default Source source(TableOptions table) {
        throw new IllegalArgumentException("%s cannot be read. Use it only after INSERT INTO.".formatted(describe()));
    }

    /** A new sink, for one job. */
    default Sink sink(TableOptions table) {
        throw new IllegalArgumentException("%s cannot be written to. Use it only after FROM.".formatted(describe()));
    }

    /** The columns of a table that declares none, found by reading it, if it can tell them. */
    default Optional<Schema> inferSchema(TableOptions table) throws IOException {
        return Optional.empty();
    }

    /**
     * A message format of this connector's, for any other to use.
     *
     * @param prefix what the format's own options start with, such as {@code value.json.}
     */
    default Optional<Format> format(String name, String prefix, TableOptions table) {
        return Optional.empty();
    }
}
