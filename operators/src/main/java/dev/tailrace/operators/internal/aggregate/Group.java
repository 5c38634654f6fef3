package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.state.CompoundKey;
import dev.tailrace.core.row.Row;

/** Names a group by its key and sub-key, and reaches the side tables of one running operator. Confined to its thread. */
public final class Group {
    /** As the operator's selector makes it. */
    public final Row key;

    public long subKey;

    final Object[] sides;

    private Group(Row key, Object[] sides) {
        this.key = key;
        this.sides = sides;
    }

    /** Declares the aggregation's side tables. An operator calls it once. */
    public static Group open(OperatorContext context, KeySelector selector, Aggregation aggregation) {
        return new Group(
                selector.newKey(),
                aggregation.sides().stream().map(side -> side.open(context)).toArray());
    }

    /** Shares the tables and the very same key row, with a sub-key of its own. */
    public Group sibling() {
        return new Group(key, sides);
    }

    /** Starts the key of one of this group's entries in a table with compound keys. */
    public CompoundKey start(CompoundKey compound) {
        return compound.of(key).add(subKey);
    }
}
