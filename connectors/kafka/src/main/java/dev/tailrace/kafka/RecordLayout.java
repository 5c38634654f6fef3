package dev.tailrace.kafka;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.row.Schema;
import org.jspecify.annotations.Nullable;

/** How rows are laid out in the records of a topic. */
record RecordLayout(
        String topic,
        Format values,
        @Nullable Keys keys,
        @Nullable String timestamp,
        OutputMode mode) {
    /** Refuses what can be known from the schema alone. */
    void check(Schema schema) {
        values.encoder(schema);
        if (keys != null && !keys.columns().isEmpty()) {
            keys.format().encoder(new Projection(schema, keys.columns()).schema);
        }
        if (timestamp != null) {
            schema.timestampField(timestamp);
        }
    }
}
