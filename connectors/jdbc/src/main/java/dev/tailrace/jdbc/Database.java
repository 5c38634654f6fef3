package dev.tailrace.jdbc;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.sql.DataSource;

/** A database to write to or read from, by the rules in {@code docs/jdbc.md}. Immutable; it holds no connection. */
public final class Database {
    private interface Connector {
        Connection connect() throws SQLException;
    }

    private final Connector connector;

    private Database(Connector connector) {
        this.connector = connector;
    }

    /** Takes its connections from a pool or any other source, and closes each when it is done with it. */
    public static Database of(DataSource source) {
        return new Database(source::getConnection);
    }

    /** The properties, such as {@code user} and {@code password}, go to the driver. No message shows them or the URL. */
    public static Database at(String url, Map<String, String> properties) {
        Map<String, String> given = Map.copyOf(properties);
        return new Database(() -> connect(url, given));
    }

    /** A sink that inserts each row. The table must exist, and its name is as the database stores it. */
    public JdbcSink.Builder appendBuilder(String table) {
        return new JdbcSink.Builder(this, requireNonNull(table), null);
    }

    /** A sink that keeps one row for each key. An updating stream brings its own key; an append-only one needs it named. */
    public JdbcSink.Builder upsertBuilder(String table, String... key) {
        return new JdbcSink.Builder(this, requireNonNull(table), List.of(key));
    }

    /** A source of a table's rows. */
    public JdbcSource table(String table) {
        return new JdbcSource(this, names -> "SELECT * FROM " + names.table(null, table), List.of());
    }

    /** A source of a query's rows. The parameters are bound to its question marks. */
    public JdbcSource query(String sql, Object... parameters) {
        return new JdbcSource(this, names -> sql, List.of(parameters));
    }

    Connection connect() throws SQLException {
        return connector.connect();
    }

    // A driver's exception may quote the URL, with a password in it, so only its scrubbed message is passed on.
    @SuppressWarnings("UnusedException")
    private static Connection connect(String url, Map<String, String> given) throws SQLException {
        Properties properties = new Properties();
        properties.putAll(given);
        try {
            return DriverManager.getConnection(url, properties);
        } catch (SQLException e) {
            String reason = String.valueOf(e.getMessage())
                    .replace(url, "the URL")
                    .replaceAll("(?i)(password|pwd)=\\S*", "$1=...")
                    .replaceAll("[^\\s/]+@", "...@");
            String password = given.getOrDefault("password", "");
            throw new SQLException(
                    "Cannot connect: " + (password.isEmpty() ? reason : reason.replace(password, "...")),
                    e.getSQLState());
        }
    }
}
