package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;

/**
 * Turns a delete or an update into one row of words, so that it is one frame and one entry of the input log. One thread at a
 * time; the result holds until the next call.
 *
 * <pre>
 * kind DELETE:        | the row, or for an upsert input its key among blanks |
 * kind UPDATE_AFTER:  | the new row | the old row | words in the new row |
 * </pre>
 */
public final class ChangePacker {
    private final Input input;
    private final RowGate gate;
    private final Row packed;
    private final Row zeros;
    private final Field[] notKey;

    public ChangePacker(Input input, RowGate gate) {
        this.input = input;
        this.gate = gate;
        packed = Rows.blank(input.schema);
        zeros = Rows.blank(input.schema);
        notKey = input.schema.fields().stream()
                .filter(field -> !input.deleteKey.contains(field.name()))
                .toArray(Field[]::new);
    }

    /** Throws {@code IllegalArgumentException} unless the delete may enter. */
    public Row delete(RowBuilder row) {
        prepareDelete(row);
        gate.check(row);
        Words.copy(row, packed);
        Words.setKindCode(packed, Rows.DELETE);
        return packed;
    }

    /** Throws {@code IllegalArgumentException} unless the update may enter. */
    public Row update(RowBuilder before, RowBuilder after) {
        prepareUpdate(before, after);
        gate.check(before);
        gate.check(after);
        int newLength = Words.length(after);
        int last = newLength + Words.length(before);
        Words.resize(packed, last + 1);
        Words.copyTo(after, Words.array(packed), 0);
        Words.copyTo(before, Words.array(packed), newLength);
        Words.put(packed, last, newLength);
        Words.setKindCode(packed, Rows.UPDATE_AFTER);
        return packed;
    }

    /** Points two views at the halves of an update. */
    static void unpack(Row update, Row before, Row after) {
        int last = Words.length(update) - 1;
        int newLength = (int) Words.get(update, last);
        Words.point(after, Words.array(update), Words.base(update), newLength);
        Words.point(before, Words.array(update), Words.base(update) + newLength, last - newLength);
    }

    /** Checks all but the size, and leaves nothing but the key where that is all that a delete needs. */
    void prepareDelete(RowBuilder row) {
        if (input.isChangelog) {
            gate.checkShape(row);
        } else if (input.deleteKey.isEmpty()) {
            throw new IllegalArgumentException(
                    "Input '%s' is append-only, so it takes no deletes. Call upsertBy(key) or asChangelog() directly on the input's stream."
                            .formatted(input.name));
        } else {
            gate.checkSchema(row);
            keepKey(row);
        }
    }

    /** Checks all but the sizes. */
    void prepareUpdate(RowBuilder before, RowBuilder after) {
        if (!input.isChangelog) {
            throw new IllegalArgumentException(
                    "Input '%s' is not a changelog, so it takes no updates. Call asChangelog() on the input's stream, or with upsertBy just publish the new row."
                            .formatted(input.name));
        }
        if (Words.array(before) == Words.array(after)) {
            throw new IllegalArgumentException("The old and the new row of an update are one builder. Use two.");
        }
        gate.checkShape(before);
        gate.checkShape(after);
    }

    private void keepKey(RowBuilder row) {
        for (Field field : notKey) {
            row.set(field, zeros, field);
        }
        try {
            Words.checkComplete(row);
        } catch (IllegalArgumentException e) {
            row.clear(); // Or the blanks would pass for values in the next row.
            throw new IllegalArgumentException(
                    "A delete from input '%s' needs its key. Set each of %s.".formatted(input.name, input.deleteKey),
                    e);
        }
    }
}
