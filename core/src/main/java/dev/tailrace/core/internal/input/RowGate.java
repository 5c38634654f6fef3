package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;

/** Checks a row before any of it enters the job. Immutable. */
public final class RowGate {
    private final String input;
    private final Schema schema;
    private final long fingerprint;
    private final int maxRowBytes;

    public RowGate(Input input, int maxRowBytes) {
        this.input = input.name;
        this.schema = input.schema;
        this.fingerprint = Rows.fingerprint(schema);
        this.maxRowBytes = maxRowBytes;
    }

    public Schema schema() {
        return schema;
    }

    /** Throws {@code IllegalArgumentException} unless the row may enter. */
    public void check(RowBuilder row) {
        checkShape(row);
        if (isTooLarge(row)) {
            throw new IllegalArgumentException(tooLarge(row));
        }
    }

    int maxRowBytes() {
        return maxRowBytes;
    }

    void checkShape(RowBuilder row) {
        checkSchema(row);
        Words.checkComplete(row);
    }

    void checkSchema(RowBuilder row) {
        if (Words.readableAs(row) != fingerprint) {
            throw wrongSchema(row);
        }
    }

    boolean isTooLarge(RowBuilder row) {
        return Words.length(row) > maxRowBytes >>> 3;
    }

    String tooLarge(RowBuilder row) {
        return "A row of %,d bytes is over the limit of %,d for input '%s'. Shorten it, or raise maxRowBytes."
                .formatted(Words.length(row) * 8L, maxRowBytes, input);
    }

    private IllegalArgumentException wrongSchema(RowBuilder row) {
        return new IllegalArgumentException("Input '%s' takes rows of %s, not of %s. Get the builder from newRow()."
                .formatted(input, schema, row.schema()));
    }
}
