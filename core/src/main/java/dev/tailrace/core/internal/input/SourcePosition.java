package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.ring.FrameWriter;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;

/** The row in which a source says where it has got to. */
final class SourcePosition {
    final RowBuilder row;

    /** Starts from the input's last position, if it has one. */
    SourcePosition(Schema schema, Input input) {
        row = schema.newRow();
        Words.markComplete(row);
        int length = Words.length(input.position);
        if (length == 0) {
            return;
        }
        if (Words.get(input.position, 0) != Words.readableAs(row)) {
            throw new IllegalStateException(
                    "The saved position is not a row of %s. Use the source that saved it, or name the input in discardState(...)."
                            .formatted(schema));
        }
        Words.resize(row, length - 1);
        System.arraycopy(Words.array(input.position), 1, Words.array(row), 0, length - 1);
    }

    void writeTo(FrameWriter frames) {

        int at = frames.claim(Frames.header(Frames.POSITION, 0, 0, 2 + Words.length(row)));
        frames.words()[at + 1] = Words.readableAs(row);
        Words.copyTo(row, frames.words(), at + 2);
    }
}
