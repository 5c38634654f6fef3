package dev.tailrace.operators.internal.process;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;

/** Refuses a row from a handler that is stale, incomplete or of the wrong schema. */
final class RowCheck {
    private final Schema schema;
    private final long fingerprint;
    private final String rule;

    RowCheck(Schema schema, String rule) {
        this.schema = schema;
        this.fingerprint = Rows.fingerprint(schema);
        this.rule = rule;
    }

    void accept(Row row) {
        if (Words.readableAs(row) != fingerprint) {
            throw refusal(row);
        }
        Words.checkComplete(row);
    }

    private RuntimeException refusal(Row row) {
        return Words.readableAs(row) == 0
                ? new IllegalStateException("This row is no longer valid. Read it again, or keep row.copy() instead.")
                : new IllegalArgumentException(
                        "%s of %s, not of %s. Build one with the context.".formatted(rule, schema, row.schema()));
    }
}
