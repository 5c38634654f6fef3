package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.util.Arrays;

/** The row in which a source says where it has got to. */
final class SourcePosition {
    final RowBuilder row;
    /** The value as last taken, in the form of {@link Input#position}. */
    final WordBuffer taken = Words.newBuffer();

    /** Starts from the input's last position, if it has one. */
    SourcePosition(Schema schema, Input input) {
        row = schema.newRow();
        Words.markComplete(row);
        int length = Words.length(input.position);
        if (length == 0) {
            return;
        }
        if (Words.get(input.position, 0) != Words.readableAs(row)) {
            throw mismatch("The saved position is not a row of " + schema);
        }
        Words.resize(row, length - 1);
        System.arraycopy(Words.array(input.position), 1, Words.array(row), 0, length - 1);
    }

    static IllegalStateException mismatch(String what) {
        return new IllegalStateException(what
                + ". Use the source that saved it, or rename the input and give its old name to discardState(...).");
    }

    /** Takes the row's value, and returns whether it has changed. */
    boolean take() {
        int length = Words.length(row);
        if (Words.length(taken) == 1 + length
                && Arrays.equals(Words.array(taken), 1, 1 + length, Words.array(row), 0, length)) {
            return false;
        }
        Words.resize(taken, 1 + length);
        Words.put(taken, 0, Words.readableAs(row));
        Words.copyTo(row, Words.array(taken), 1);
        return true;
    }
}
