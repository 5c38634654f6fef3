package dev.tailrace.operators.internal.ranking;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.state.CompoundKey;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;

/** Leads from a row's values and event time to the number of the latest entrant that has them. */
final class Twins {
    static final long NONE = 0;

    private final Table index;
    private final KeySelector everything;
    private final Row canonical;
    private final CompoundKey compound = new CompoundKey();
    private int entry;

    Twins(OperatorContext context, Schema schema) {
        index = context.table("twins", Table.Feature.COMPOUND_KEYS);
        everything = KeySelector.of(schema, schema.names());
        canonical = everything.newKey();
    }

    long latest(Row key, Row row) {
        everything.select(row, canonical);
        entry = index.find(
                compound.of(key).add(Words.eventTime(row)).add(canonical).words(), 0);
        return entry == Table.NONE ? NONE : index.get(entry, 0);
    }

    /** Changes the answer to the last question. */
    void replace(long number) {
        if (number == NONE) {
            index.remove(entry);
        } else {
            index.set(entry == Table.NONE ? index.insert(compound.words(), 0, 1) : entry, 0, number);
        }
    }
}
