package dev.tailrace.core.internal.plan;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.ChangeKind;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;

/** Marks the output whose rows answer {@code Publisher.call}. Each job gives it a {@link Mailbox} of its own. */
public final class ReplySink implements Sink {
    @Override
    public OutputMode mode() {
        return OutputMode.UPDATE;
    }

    @Override
    public void write(Row row, SinkContext context) {
        throw new IllegalStateException("Sinks.reply() was wrapped in another sink. Bind it to an output directly.");
    }

    /** Counts the replies since it was last emptied, and keeps the latest. */
    public static final class Mailbox implements Sink {
        private final Row reply;
        private int count;

        Mailbox(Schema schema) {
            reply = Rows.blank(schema);
        }

        @Override
        public OutputMode mode() {
            return OutputMode.UPDATE;
        }

        @Override
        public void write(Row row, SinkContext context) {
            // A delete carries an old value, which a caller would take for an answer.
            if (row.kind() != ChangeKind.DELETE) {
                Words.copy(row, reply);
                count++;
            }
        }

        public void empty() {
            count = 0;
        }

        public int count() {
            return count;
        }

        public Row reply() {
            return reply;
        }
    }
}
