package dev.tailrace.jdbc;

import dev.tailrace.core.io.ResultNumber;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.UUID;

/**
 * A sink's row in the progress table: its last result, and who may write the next. Each transaction locks it first, and
 * so waits until any whose outcome is still open has ended.
 */
final class ProgressRow {
    private final String table;
    private final String sink;
    private final long origin;
    private final String writer = UUID.randomUUID().toString();
    private long foundOrigin;

    ProgressRow(String table, String sink, long origin) {
        this.table = table;
        this.sink = sink;
        this.origin = origin;
    }

    /** Fences every earlier writer, and returns what they stored. */
    ResultNumber claim(Connection connection) throws SQLException {
        try {
            update(connection, "UPDATE %s SET writer = writer WHERE 1 = 0");
        } catch (SQLException missing) {
            // Created only when absent, so that a user who may not create tables can be given one.
            connection.rollback();
            update(
                    connection,
                    "CREATE TABLE %s (sink VARCHAR(500) PRIMARY KEY, writer VARCHAR(36) NOT NULL, last_epoch BIGINT NOT NULL, last_sequence BIGINT NOT NULL, last_origin BIGINT NOT NULL)");
        }
        if (update(connection, "UPDATE %s SET writer = ? WHERE sink = ?", writer, sink) == 0) {
            update(
                    connection,
                    "INSERT INTO %s (sink, writer, last_epoch, last_sequence, last_origin) VALUES (?, ?, 0, 0, 0)",
                    sink,
                    writer);
        }
        ResultNumber last = lock(connection);
        connection.commit();
        return last;
    }

    ResultNumber lock(Connection connection) throws SQLException {
        try (PreparedStatement select = connection.prepareStatement(
                "SELECT writer, last_epoch, last_sequence, last_origin FROM " + table + " WHERE sink = ? FOR UPDATE")) {
            select.setString(1, sink);
            try (ResultSet row = select.executeQuery()) {
                if (!row.next() || !row.getString(1).equals(writer)) {
                    throw new SQLException(
                            "Another writer has taken over '%s', so this one stops. If both are meant to write, give each its own name."
                                    .formatted(sink));
                }
                foundOrigin = row.getLong(4);
                return new ResultNumber(row.getLong(2), row.getLong(3));
            }
        }
    }

    /** The origin of the result that {@link #lock} last found. */
    long foundOrigin() {
        return foundOrigin;
    }

    void store(Connection connection, ResultNumber last) throws SQLException {
        update(
                connection,
                "UPDATE %s SET last_epoch = ?, last_sequence = ?, last_origin = ? WHERE sink = ?",
                last.epoch(),
                last.sequence(),
                origin,
                sink);
    }

    private int update(Connection connection, String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql.replace("%s", table))) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            return statement.executeUpdate();
        }
    }
}
