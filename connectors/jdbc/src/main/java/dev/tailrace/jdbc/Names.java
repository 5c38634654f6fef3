package dev.tailrace.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Quotes identifiers, so that no name is ever read as SQL. */
record Names(String quote) {
    static Names of(Connection connection) throws SQLException {
        String quote = connection.getMetaData().getIdentifierQuoteString();
        if (quote == null || quote.isBlank()) {
            throw new SQLException("The driver cannot quote names. Use one that can.");
        }
        return new Names(quote);
    }

    String quoted(String name) {
        return quote + name.replace(quote, quote + quote) + quote;
    }

    String table(@Nullable String schema, String table) {
        return schema == null ? quoted(table) : quoted(schema) + "." + quoted(table);
    }
}
