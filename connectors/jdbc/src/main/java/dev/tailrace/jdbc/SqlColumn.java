package dev.tailrace.jdbc;

import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Int32Field;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.TimestampField;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The database's column for one field. Databases round and trim without a word, so values are checked here. */
record SqlColumn(Field field, int index, String name, int type, String typeName, int precision, int scale) {
    private enum Family {
        BOOLEAN,
        INTEGER,
        DECIMAL,
        DOUBLE,
        DATE,
        LOCAL_TIME,
        INSTANT,
        TEXT,
        BYTES,
        OTHER
    }

    /** A name matches exactly, or else in any letter case. */
    static List<SqlColumn> allOf(Schema schema, ResultSetMetaData result) throws SQLException {
        List<String> names = new ArrayList<>();
        for (int i = 1; i <= result.getColumnCount(); i++) {
            names.add(result.getColumnLabel(i));
        }
        List<SqlColumn> columns = new ArrayList<>();
        for (Field field : schema.fields()) {
            boolean exact = names.contains(field.name());
            List<String> found = names.stream()
                    .filter(name -> exact ? name.equals(field.name()) : name.equalsIgnoreCase(field.name()))
                    .toList();
            if (found.size() != 1) {
                throw new IllegalArgumentException("The database has %d columns for '%s' among %s. Give it one."
                        .formatted(found.size(), field.name(), names));
            }
            int i = names.indexOf(found.get(0)) + 1;
            SqlColumn column = new SqlColumn(
                    field,
                    i,
                    found.get(0),
                    result.getColumnType(i),
                    result.getColumnTypeName(i),
                    result.getPrecision(i),
                    result.getScale(i));
            if (!column.suits()) {
                throw new IllegalArgumentException("Column '%s' is %s, which is not exact for %s. Change either type."
                        .formatted(column.name, column.typeName, field.type()));
            }
            columns.add(column);
        }
        return columns;
    }

    /** The row's value in the form that the driver takes. */
    @Nullable
    Object valueOf(Row row) throws SQLDataException {
        Object value = row.getObject(field);
        if (value instanceof Instant time) {
            if (family() == Family.INTEGER) {
                return row.get((TimestampField) field);
            }
            boolean date = family() == Family.DATE;
            long step = date ? Duration.ofDays(1).toNanos() : (long) Math.pow(10, Math.max(0, 9 - scale));
            require(row.get((TimestampField) field) % step == 0, time);
            OffsetDateTime utc = time.atOffset(ZoneOffset.UTC);
            return date ? utc.toLocalDate() : family() == Family.INSTANT ? utc : utc.toLocalDateTime();
        }
        // A precision of 0 is a NUMERIC with no limits.
        if (value instanceof Number && family() != Family.DOUBLE && precision > 0) {
            BigDecimal number = new BigDecimal(value.toString());
            require(number.signum() == 0 || number.stripTrailingZeros().scale() <= scale, number.toPlainString());
        } else if (value instanceof String text && precision > 0) {
            require(text.codePointCount(0, text.length()) <= precision, "a text longer than " + precision);
        }
        return value;
    }

    void bind(PreparedStatement statement, int parameter, @Nullable Object value) throws SQLException {
        if (value == null) {
            statement.setNull(parameter, type);
        } else {
            statement.setObject(parameter, value);
        }
    }

    @Nullable
    Object read(ResultSet result) throws SQLException {
        return switch (family()) {
            case BOOLEAN -> result.getObject(index, Boolean.class);
            case INTEGER, DECIMAL -> result.getBigDecimal(index);
            case DOUBLE -> result.getObject(index, Double.class);
            case DATE -> result.getObject(index, LocalDate.class);
            case LOCAL_TIME -> result.getObject(index, LocalDateTime.class);
            case INSTANT -> result.getObject(index, OffsetDateTime.class);
            case BYTES -> result.getBytes(index);
            case TEXT, OTHER -> result.getString(index);
        };
    }

    /** Sets what {@link #read} gave. It throws if the field cannot hold that exactly. */
    void set(RowBuilder row, @Nullable Object value) {
        if (value instanceof BigDecimal number && field instanceof TimestampField time) {
            row.set(time, number.longValueExact());
        } else if (value instanceof BigDecimal number && field instanceof Int64Field whole) {
            row.set(whole, number.longValueExact());
        } else if (value instanceof BigDecimal number && field instanceof Int32Field whole) {
            row.set(whole, number.intValueExact());
        } else if (value instanceof LocalDate date) {
            row.setObject(field, date.atStartOfDay().toInstant(ZoneOffset.UTC));
        } else if (value instanceof LocalDateTime time) {
            row.setObject(field, time.toInstant(ZoneOffset.UTC));
        } else {
            row.setObject(field, value instanceof OffsetDateTime time ? time.toInstant() : value);
        }
    }

    private void require(boolean fits, Object value) throws SQLDataException {
        if (!fits) {
            throw new SQLDataException("Column '%s' (%s) cannot hold %s exactly. Widen it, or round in the pipeline."
                    .formatted(name, typeName, value));
        }
    }

    private boolean suits() {
        Family family = family();
        return switch (field.type().kind()) {
            case BOOLEAN -> family == Family.BOOLEAN;
            case INT32, INT64, DECIMAL -> family == Family.INTEGER || family == Family.DECIMAL;
            case FLOAT64 -> family == Family.DOUBLE;
            case TIMESTAMP ->
                type == Types.BIGINT
                        || family == Family.DATE
                        || family == Family.LOCAL_TIME
                        || family == Family.INSTANT;
            case STRING -> family == Family.TEXT;
            case BYTES -> family == Family.BYTES;
        };
    }

    /** PostgreSQL's driver reports money as a double, and a timestamp with a zone as one without. */
    private Family family() {
        return switch (type) {
            case Types.BOOLEAN, Types.BIT -> Family.BOOLEAN;
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Family.INTEGER;
            case Types.DECIMAL, Types.NUMERIC -> Family.DECIMAL;
            case Types.DOUBLE -> typeName.equals("money") ? Family.OTHER : Family.DOUBLE;
            case Types.DATE -> Family.DATE;
            case Types.TIMESTAMP -> typeName.equals("timestamptz") ? Family.INSTANT : Family.LOCAL_TIME;
            case Types.TIMESTAMP_WITH_TIMEZONE -> Family.INSTANT;
            case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR, Types.CLOB -> Family.TEXT;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Family.BYTES;
            default -> Family.OTHER;
        };
    }
}
