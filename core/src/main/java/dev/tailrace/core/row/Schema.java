package dev.tailrace.core.row;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.internal.words.Hashes;
import dev.tailrace.core.internal.words.Layout;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The names and types of a row's columns. Immutable, and safe to share between threads.
 *
 * <p>Names are case-sensitive. Schemas with the same columns are equal, and accept each other's handles.
 */
public final class Schema {
    private static final int MAX_COLUMNS = 4096;

    final Layout layout;
    final long fingerprint;
    private final List<Field> fields;
    private final Map<String, Field> byName = new HashMap<>();

    private Schema(Map<String, DataType> columns) {
        List<DataType> types = List.copyOf(columns.values());
        BitSet nullable = new BitSet();
        for (int i = 0; i < types.size(); i++) {
            nullable.set(i, types.get(i).isNullable());
        }
        layout = Layout.of(types.stream().map(DataType::form).toList(), nullable);
        fingerprint = fingerprint(columns);
        List<Field> all = new ArrayList<>();
        for (Map.Entry<String, DataType> column : columns.entrySet()) {
            int index = all.size();
            Field field = Field.of(
                    new Field.Place(column.getKey(), column.getValue(), index, layout.cell(index), fingerprint));
            all.add(field);
            byName.put(field.name(), field);
        }
        fields = List.copyOf(all);
    }

    public static Builder builder() {
        return new Builder();
    }

    /**
     * A column for each component of a record, under the same name.
     *
     * <p>Components may be {@code boolean}, {@code int}, {@code long}, {@code double}, {@code String}, an enum (held as
     * its name), {@code byte[]}, {@code Instant}, or a {@code BigDecimal} marked {@link Decimal}. Boxed ones, and those
     * with a run-time annotation called {@code Nullable}, are nullable.
     */
    public static Schema of(Class<? extends Record> type) {
        return RecordMapping.schemaOf(type);
    }

    /** A handle for each column, in order. */
    public List<Field> fields() {
        return fields;
    }

    /** The names of the columns, in order. */
    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    /** Whether there is a column of this name. */
    public boolean has(String name) {
        return byName.containsKey(name);
    }

    /** The handle of a column of any type. Like the typed forms, it fails on an unknown name and lists the known ones. */
    public Field field(String name) {
        Field field = byName.get(name);
        if (field == null) {
            throw new IllegalArgumentException(
                    "There is no column '%s'. The columns are: %s.".formatted(name, String.join(", ", names())));
        }
        return field;
    }

    public BooleanField booleanField(String name) {
        return typed(name, BooleanField.class);
    }

    public Int32Field int32Field(String name) {
        return typed(name, Int32Field.class);
    }

    public Int64Field int64Field(String name) {
        return typed(name, Int64Field.class);
    }

    public Float64Field float64Field(String name) {
        return typed(name, Float64Field.class);
    }

    public DecimalField decimalField(String name) {
        return typed(name, DecimalField.class);
    }

    public TimestampField timestampField(String name) {
        return typed(name, TimestampField.class);
    }

    public StringField stringField(String name) {
        return typed(name, StringField.class);
    }

    public BytesField bytesField(String name) {
        return typed(name, BytesField.class);
    }

    /** An empty row to fill. It is meant to be reused. */
    public RowBuilder newRow() {
        return new RowBuilder(this);
    }

    /**
     * Turns rows into records. Each component needs a column of its name, where {@code windowEnd} also finds {@code
     * window_end}; a mismatch fails here. Besides the types of {@link #of}, a {@code long} can stand for a timestamp.
     */
    public <R extends Record> Function<Row, R> reader(Class<R> type) {
        return RecordMapping.reader(this, type);
    }

    /** Fills rows from records. Each column needs a component, matched as in {@link #reader}. */
    public <R extends Record> BiConsumer<R, RowBuilder> writer(Class<R> type) {
        return RecordMapping.writer(this, type);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof Schema that && fingerprint == that.fingerprint && names().equals(that.names()));
    }

    @Override
    public int hashCode() {
        return Long.hashCode(fingerprint);
    }

    @Override
    public String toString() {
        return fields.stream().map(Field::toString).collect(Collectors.joining(", ", "(", ")"));
    }

    private <F extends Field> F typed(String name, Class<F> wanted) {
        Field field = field(name);
        if (!wanted.isInstance(field)) {
            throw new IllegalArgumentException("Column '%s' is %s, so it has no %s. Use %sField(\"%s\")."
                    .formatted(
                            name,
                            field.type(),
                            wanted.getSimpleName(),
                            field.type().kind().name().toLowerCase(Locale.ROOT),
                            name));
        }
        return wanted.cast(field);
    }

    /** Lets a handle check a row with one comparison. Never 0, which marks a stale row. */
    private static long fingerprint(Map<String, DataType> columns) {
        long hash = 0;
        for (Map.Entry<String, DataType> column : columns.entrySet()) {
            String text = column.getKey().length() + ":" + column.getKey() + column.getValue();
            for (int i = 0; i < text.length(); i++) {
                hash = Hashes.mix(hash + text.charAt(i));
            }
        }
        return hash | 1;
    }

    /** Collects columns in order, up to 4,096 of them. One thread at a time. */
    public static final class Builder {
        private final Map<String, DataType> columns = new LinkedHashMap<>();
        private @Nullable String last;

        private Builder() {}

        /** Adds a column of any type. Its name must be new, and not empty. */
        public Builder column(String name, DataType type) {
            if (name.isEmpty()) {
                throw new IllegalArgumentException(
                        "Column %d has an empty name. Give it one.".formatted(columns.size() + 1));
            }
            if (columns.size() == MAX_COLUMNS) {
                throw new IllegalArgumentException(
                        "Column '%s' is one more than the %d that a schema can have.".formatted(name, MAX_COLUMNS));
            }
            if (columns.putIfAbsent(name, requireNonNull(type)) != null) {
                throw new IllegalArgumentException("Two columns are called '%s'. Rename one of them.".formatted(name));
            }
            last = name;
            return this;
        }

        public Builder bool(String name) {
            return column(name, DataType.BOOLEAN);
        }

        public Builder int32(String name) {
            return column(name, DataType.INT32);
        }

        public Builder int64(String name) {
            return column(name, DataType.INT64);
        }

        public Builder float64(String name) {
            return column(name, DataType.FLOAT64);
        }

        /** A decimal of 18 digits, {@code scale} of them after the point. */
        public Builder decimal(String name, int scale) {
            return decimal(name, Decimals.NARROW_DIGITS, scale);
        }

        /** As {@link DataType#decimal}. */
        public Builder decimal(String name, int precision, int scale) {
            return column(name, DataType.decimal(precision, scale));
        }

        /** A timestamp at the precision of a nanosecond. */
        public Builder timestamp(String name) {
            return column(name, DataType.TIMESTAMP);
        }

        /** As {@link DataType#timestamp}. */
        public Builder timestamp(String name, int precision) {
            return column(name, DataType.timestamp(precision));
        }

        public Builder string(String name) {
            return column(name, DataType.STRING);
        }

        public Builder bytes(String name) {
            return column(name, DataType.BYTES);
        }

        /** Allows NULL in the column added last. */
        public Builder nullable() {
            if (last == null) {
                throw new IllegalStateException("nullable() applies to the column before it. Add that column first.");
            }
            columns.computeIfPresent(last, (name, type) -> type.nullable());
            return this;
        }

        public Schema build() {
            return new Schema(columns);
        }
    }
}
