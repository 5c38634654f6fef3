package dev.tailrace.jdbc;

import dev.tailrace.core.row.ChangeKind;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies rows to a table in batches, in SQL that every database has. */
final class TargetTable {
    /** A row that waits for its commit. Its values are in the order of the fields. */
    record Edit(List<@Nullable Object> values, boolean deletes) {}

    private final Names names;
    private final String table;
    private final List<SqlColumn> columns;
    private final @Nullable List<SqlColumn> key;

    /** With no key it appends. An empty key means a table of one row. */
    TargetTable(Connection connection, Names names, String table, Schema schema, @Nullable List<String> keyNames)
            throws SQLException {
        this.names = names;
        this.table = table;
        try (Statement statement = connection.createStatement();
                ResultSet none = statement.executeQuery("SELECT * FROM " + table + " WHERE 1 = 0")) {
            columns = SqlColumn.allOf(schema, none.getMetaData());
        }
        key = keyNames == null
                ? null
                : keyNames.stream()
                        .map(name -> columns.get(schema.fields().indexOf(schema.field(name))))
                        .toList();
    }

    Edit editOf(Row row) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>(columns.size());
        for (SqlColumn column : columns) {
            values.add(column.valueOf(row));
        }
        return new Edit(values, row.kind() == ChangeKind.DELETE);
    }

    void apply(Connection connection, List<Edit> edits) throws SQLException {
        List<Edit> inserts = key == null ? edits : changeExisting(connection, key, edits);
        String marks = String.join(", ", Collections.nCopies(columns.size(), "?"));
        execute(connection, "INSERT INTO %s (%s) VALUES (%s)".formatted(table, list(""), marks), columns, inserts);
    }

    /** Deletes and updates, and returns the rows whose keys are new. Only the last edit of a key matters. */
    private List<Edit> changeExisting(Connection connection, List<SqlColumn> by, List<Edit> edits) throws SQLException {
        Map<List<?>, Edit> latest = new LinkedHashMap<>();
        for (Edit edit : edits) {
            latest.put(
                    by.stream()
                            .map(column -> value(edit, column))
                            .map(value -> value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value)
                            .toList(),
                    edit);
        }
        // NULL equals nothing, so each pattern of NULLs in the key has a statement of its own.
        Map<List<SqlColumn>, List<Edit>> patterns = new LinkedHashMap<>();
        for (Edit edit : latest.values()) {
            patterns.computeIfAbsent(
                            by.stream()
                                    .filter(column -> value(edit, column) != null)
                                    .toList(),
                            unused -> new ArrayList<>())
                    .add(edit);
        }
        List<Edit> fresh = new ArrayList<>();
        for (var pattern : patterns.entrySet()) {
            List<SqlColumn> present = pattern.getKey();
            String where = by.stream()
                    .map(column ->
                            " AND " + names.quoted(column.name()) + (present.contains(column) ? " = ?" : " IS NULL"))
                    .collect(Collectors.joining("", " WHERE 1 = 1", ""));
            execute(
                    connection,
                    "DELETE FROM " + table + where,
                    present,
                    pattern.getValue().stream().filter(Edit::deletes).toList());
            List<Edit> updates =
                    pattern.getValue().stream().filter(edit -> !edit.deletes()).toList();
            int[] counts = execute(
                    connection,
                    "UPDATE " + table + " SET " + list(" = ?") + where,
                    Stream.concat(columns.stream(), present.stream()).toList(),
                    updates);
            for (int i = 0; i < counts.length; i++) {
                if (counts[i] == 0) {
                    fresh.add(updates.get(i));
                } else if (counts[i] != 1) {
                    throw new SQLException(
                            "An update of one key in %s counted %d rows. Make the key unique, and let the driver report counts."
                                    .formatted(table, counts[i]));
                }
            }
        }
        return fresh;
    }

    private int[] execute(Connection connection, String sql, List<SqlColumn> parameters, List<Edit> edits)
            throws SQLException {
        if (edits.isEmpty()) {
            return new int[0];
        }
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (Edit edit : edits) {
                for (int i = 0; i < parameters.size(); i++) {
                    parameters.get(i).bind(statement, i + 1, value(edit, parameters.get(i)));
                }
                statement.addBatch();
            }
            return statement.executeBatch();
        }
    }

    private @Nullable Object value(Edit edit, SqlColumn column) {
        return edit.values().get(columns.indexOf(column));
    }

    private String list(String suffix) {
        return columns.stream()
                .map(column -> names.quoted(column.name()) + suffix)
                .collect(Collectors.joining(", "));
    }
}
