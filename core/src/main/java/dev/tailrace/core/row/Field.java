package dev.tailrace.core.row;

import dev.tailrace.core.internal.words.Cell;

/**
 * A handle on one column of one schema. Each type has its own subclass, so that no value is boxed.
 *
 * <p>Immutable. Look a handle up once and keep it; it fails on a row of another schema.
 *
 * <p>Later versions may add subclasses, for new types.
 */
public abstract sealed class Field
        permits BooleanField,
                Int32Field,
                Int64Field,
                Float64Field,
                DecimalField,
                TimestampField,
                StringField,
                BytesField {
    record Place(String name, DataType type, int index, Cell cell, long schemaFingerprint) {}

    /** Fingerprints are odd, and a stale row has 0. */
    private static final long NO_SCHEMA = 2;

    final Cell cell;
    // Copied out of the cell to save a load on every access.
    final int offset;
    final boolean nullable;
    final long schemaFingerprint;
    final int index;
    /** The schema's fingerprint if setting the column takes only a store and a bit, and otherwise one that no row has. */
    final long plainIn;

    final long bit;

    private final String name;
    private final DataType type;

    Field(Place place) {
        this.name = place.name();
        this.type = place.type();
        this.index = place.index();
        this.cell = place.cell();
        this.offset = cell.offset();
        this.nullable = cell.nullable();
        this.schemaFingerprint = place.schemaFingerprint();
        this.plainIn = nullable || index >= 64 || cell.form() == Cell.Form.WIDE ? NO_SCHEMA : schemaFingerprint;
        this.bit = 1L << index;
    }

    static Field of(Place place) {
        return switch (place.type().kind()) {
            case BOOLEAN -> new BooleanField(place);
            case INT32 -> new Int32Field(place);
            case INT64 -> new Int64Field(place);
            case FLOAT64 -> new Float64Field(place);
            case DECIMAL -> new DecimalField(place);
            case TIMESTAMP -> new TimestampField(place);
            case STRING -> new StringField(place);
            case BYTES -> new BytesField(place);
        };
    }

    public final String name() {
        return name;
    }

    public final DataType type() {
        return type;
    }

    /** The column's position in its schema, from 0. */
    public final int index() {
        return index;
    }

    @Override
    public final String toString() {
        return name + " " + type;
    }
}
