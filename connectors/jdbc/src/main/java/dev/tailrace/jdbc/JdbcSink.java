package dev.tailrace.jdbc;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.io.SequencedSink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Appends rows to a table, or upserts and deletes them by key. A transaction holds one or more whole changes.
 *
 * <p>Delivery: <b>exactly once</b> in a job with checkpoints, provided that the database keeps what it has committed. The
 * number of the last result is stored in the same transaction as the rows. That number also settles a commit whose
 * answer was lost. A newer sink of the same name fences this one, whose next commit then fails.
 *
 * <p>Threading: an instance serves one output.
 */
public final class JdbcSink implements SequencedSink {
    private final Builder options;
    private final List<TargetTable.Edit> edits = new ArrayList<>();
    private @Nullable Connection connection;
    private @Nullable TargetTable table;
    private @Nullable ProgressRow progress;
    private ResultNumber stored = ResultNumber.NONE;

    /** How many of the edits make up whole changes, and the number of the last of those. */
    private int whole;

    private ResultNumber wholeUpTo = ResultNumber.NONE;
    private boolean failed;

    private JdbcSink(Builder options) {
        this.options = options;
    }

    @Override
    public OutputMode mode() {
        return options.key == null ? OutputMode.APPEND : OutputMode.UPDATE;
    }

    @Override
    public boolean blocking() {
        return true;
    }

    @Override
    public void open(SinkContext context) throws SQLException {
        edits.clear();
        whole = 0;
        failed = false;
        Connection open = connection();
        Names names = Names.of(open);
        table = new TargetTable(
                open, names, names.table(options.schema, options.table), context.schema(), key(context));
        progress = new ProgressRow(names.table(options.schema, "tailrace_progress"), options.name, context.origin());
        stored = progress.claim(open);
    }

    @Override
    public ResultNumber last(SinkContext context) {
        return stored;
    }

    @Override
    public OptionalLong lastOrigin() {
        return stored.equals(ResultNumber.NONE)
                ? OptionalLong.empty()
                : OptionalLong.of(requireNonNull(progress).foundOrigin());
    }

    @Override
    public void write(Row row, SinkContext context) throws SQLException {
        edits.add(requireNonNull(table).editOf(row));
    }

    @Override
    public void endOfChange(SinkContext context) throws SQLException, InterruptedException {
        whole = edits.size();
        wholeUpTo = new ResultNumber(context.epoch(), context.sequence());
        if (whole >= options.batchRows) {
            flush(context);
        }
    }

    @Override
    public void flush(SinkContext context) throws SQLException, InterruptedException {
        if (whole > 0) {
            failed = true;
            commitWithRetries();
            failed = false;
            edits.subList(0, whole).clear();
            whole = 0;
        }
    }

    @Override
    public void close(SinkContext context) throws SQLException {
        try {
            if (whole > 0 && !failed) {
                commit();
            }
        } finally {
            disconnect();
        }
    }

    private @Nullable List<String> key(SinkContext context) {
        List<String> given = options.key;
        if (given == null || (!context.updating() && !given.isEmpty())) {
            return given;
        }
        if (!context.updating()) {
            throw new IllegalArgumentException("The stream has no key to upsert by. Name one, or append.");
        }
        if (!given.isEmpty() && !Set.copyOf(given).equals(Set.copyOf(context.key()))) {
            throw new IllegalArgumentException(
                    "The stream updates by %s, not by %s. Leave the key out.".formatted(context.key(), given));
        }
        return context.key();
    }

    private void commitWithRetries() throws SQLException, InterruptedException {
        for (int attempt = 0; ; attempt++) {
            try {
                commit();
                return;
            } catch (SQLException e) {
                disconnect();
                if (attempt == options.retries || !mayPass(e)) {
                    throw e;
                }
                LoggerFactory.getLogger(JdbcSink.class)
                        .warn("A commit to {} failed with SQL state {}. Trying again.", options.table, e.getSQLState());
                Thread.sleep(50L << Math.min(attempt, 7));
            }
        }
    }

    private void commit() throws SQLException {
        Connection open = connection();
        ProgressRow row = requireNonNull(progress);
        ResultNumber found = row.lock(open);
        if (found.equals(stored)) {
            requireNonNull(table).apply(open, edits.subList(0, whole));
            row.store(open, wholeUpTo);
        } else if (!found.equals(wholeUpTo)) {
            throw new SQLException("'%s' had committed %s, but the database now has %s. Start the job again."
                    .formatted(options.name, stored, found));
        }
        open.commit();
        stored = wholeUpTo;
    }

    /** A lost connection, a transaction that the database rolled back, or PostgreSQL stopping or starting. */
    private static boolean mayPass(SQLException e) {
        return e instanceof SQLTransientException
                || e instanceof SQLRecoverableException
                || String.valueOf(e.getSQLState()).matches("(08|40|57P).*");
    }

    private Connection connection() throws SQLException {
        if (connection == null) {
            connection = options.database.connect();
            connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            connection.setAutoCommit(false);
        }
        return connection;
    }

    /** Some drivers commit on close, so it rolls back first. */
    private void disconnect() {
        try (Connection ending = connection) {
            connection = null;
            if (ending != null) {
                ending.rollback();
            }
        } catch (SQLException e) {
            // The connection is already lost, and its transaction with it.
        }
    }

    /** Collects options. One thread at a time. */
    public static final class Builder {
        private final Database database;
        private final String table;
        private final @Nullable List<String> key;
        private @Nullable String schema;
        private String name;
        private int batchRows = 1000;
        private int retries = 10;

        Builder(Database database, String table, @Nullable List<String> key) {
            this.database = database;
            this.table = table;
            this.key = key;
            name = table;
        }

        /** The schema of the table and of the progress table: by default the connection's. */
        public Builder schema(String schema) {
            this.schema = requireNonNull(schema);
            return this;
        }

        /** The name that its progress is stored under: by default the table's. Sinks that share a table each need one. */
        public Builder name(String name) {
            this.name = requireNonNull(name);
            return this;
        }

        /** Commits at the end of a change once it has this many rows, 1,000 by default, and whenever no more are at hand. */
        public Builder batchRows(int rows) {
            if (rows < 1) {
                throw new IllegalArgumentException("A batch cannot have %d rows. Give 1 or more.".formatted(rows));
            }
            batchRows = rows;
            return this;
        }

        /** How often a commit is tried again after a fault that may pass: by default 10 times, over about 25 s. */
        public Builder retries(int count) {
            if (count < 0) {
                throw new IllegalArgumentException("Cannot retry %d times. Give zero or more.".formatted(count));
            }
            retries = count;
            return this;
        }

        /** Nothing is opened until a job starts. */
        public JdbcSink build() {
            Builder copy = new Builder(database, table, key)
                    .name(name)
                    .batchRows(batchRows)
                    .retries(retries);
            copy.schema = schema;
            return new JdbcSink(copy);
        }
    }
}
