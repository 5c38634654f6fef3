package dev.tailrace.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.row.Int32Field;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table or a query of up to 5 million rows, as reference data for {@code Pipeline.table}. It loads them with one
 * statement when the job starts, and gives them in an order of its own, which depends on nothing but their values.
 *
 * <p>Delivery: each row enters a job with checkpoints <b>exactly once</b>, all from one state of the table. A restart in
 * mid-load goes on if the rows are the same, and refuses if they are not. After the load it never connects again.
 *
 * <p>Threading: an instance serves one job.
 */
public final class JdbcSource implements Source {
    private static final int MAX_ROWS = 5_000_000;
    private static final int ROWS_PER_POLL = 256;
    private static final Schema POSITION =
            Schema.builder().int32("given").int32("total").int64("digest").build();
    private static final Int32Field GIVEN = POSITION.int32Field("given");
    private static final Int32Field TOTAL = POSITION.int32Field("total");
    private static final Int64Field DIGEST = POSITION.int64Field("digest");

    /** The text is a form of the values that no other values have. Stored positions depend on it, by order and digest. */
    private record Loaded(List<@Nullable Object> values, String text) {}

    private final Database database;
    private final Function<Names, String> sql;
    private final List<Object> parameters;
    private List<SqlColumn> columns = List.of();
    private List<Loaded> rows = List.of();
    private @Nullable RowBuilder position;

    JdbcSource(Database database, Function<Names, String> sql, List<Object> parameters) {
        this.database = database;
        this.sql = sql;
        this.parameters = parameters;
    }

    @Override
    public boolean bounded() {
        return true;
    }

    @Override
    public void open(SourceContext context) throws SQLException {
        position = context.position(POSITION);
        long before = position.get(DIGEST);
        if (before != 0 && position.get(GIVEN) == position.get(TOTAL)) {
            return;
        }
        rows = load(context.schema());
        MessageDigest hash = sha256();
        rows.forEach(row -> hash.update(row.text().getBytes(UTF_8)));
        long digest = ByteBuffer.wrap(hash.digest()).getLong() | 1;
        if (before != 0 && before != digest) {
            throw new SQLException(
                    "The rows of '%s' have changed since the job began to load them. Put them back, or start afresh."
                            .formatted(context.input()));
        }
        position.set(TOTAL, rows.size()).set(DIGEST, digest);
    }

    @Override
    public Progress poll(SourceContext context) {
        RowBuilder at = requireNonNull(position);
        int end = Math.min(at.get(TOTAL), at.get(GIVEN) + ROWS_PER_POLL);
        for (int i = at.get(GIVEN); i < end; i++) {
            give(rows.get(i), context);
        }
        at.set(GIVEN, end);
        if (end < at.get(TOTAL)) {
            return Progress.EMITTED;
        }
        rows = List.of();
        return Progress.ENDED;
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform must have SHA-256.", e);
        }
    }

    private void give(Loaded loaded, SourceContext context) {
        RowBuilder row = context.newRow();
        for (int i = 0; i < columns.size(); i++) {
            SqlColumn column = columns.get(i);
            Object value = loaded.values().get(i);
            try {
                column.set(row, value);
            } catch (ArithmeticException | IllegalArgumentException | DateTimeException e) {
                context.reject(
                        "column " + column.name(),
                        "%s does not fit %s. Give the field a type that holds it."
                                .formatted(value, column.field().type()),
                        text(loaded.values(), JdbcSource::readable).getBytes(UTF_8));
                return;
            }
        }
        context.emit(row);
    }

    private List<Loaded> load(Schema schema) throws SQLException {
        List<Loaded> loaded = new ArrayList<>();
        try (Connection connection = database.connect();
                PreparedStatement select = connection.prepareStatement(sql.apply(Names.of(connection)))) {
            for (int i = 0; i < parameters.size(); i++) {
                select.setObject(i + 1, parameters.get(i));
            }
            select.setMaxRows(MAX_ROWS + 1);
            try (ResultSet result = select.executeQuery()) {
                columns = SqlColumn.allOf(schema, result.getMetaData());
                while (result.next()) {
                    loaded.add(read(result));
                }
            }
        }
        if (loaded.size() > MAX_ROWS) {
            throw new SQLException("The result is over the limit of 5 million rows. Narrow it with a query.");
        }
        loaded.sort(Comparator.comparing(Loaded::text));
        return loaded;
    }

    private Loaded read(ResultSet result) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>(columns.size());
        for (SqlColumn column : columns) {
            values.add(column.read(result));
        }
        return new Loaded(values, text(values, JdbcSource::canonical));
    }

    private static String text(List<@Nullable Object> values, Function<@Nullable Object, String> form) {
        StringJoiner text = new StringJoiner(", ", "(", ")");
        values.forEach(value -> text.add(form.apply(value)));
        return text.toString();
    }

    /** JDKs print some doubles differently, and drivers choose a number's scale and a time's offset. */
    private static String canonical(@Nullable Object value) {
        if (value instanceof Double number) {
            return Double.toHexString(number);
        }
        if (value instanceof BigDecimal number) {
            return number.stripTrailingZeros().toPlainString();
        }
        return readable(value instanceof OffsetDateTime time ? time.toInstant() : value);
    }

    private static String readable(@Nullable Object value) {
        if (value instanceof String string) {
            return "'" + string.replace("'", "''") + "'";
        }
        return value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value);
    }
}
