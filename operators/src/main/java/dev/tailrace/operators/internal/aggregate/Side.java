package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.state.Table;
import java.util.function.Function;

/**
 * Stands for an object that each running operator makes for one aggregate: its side tables and its scratch space.
 *
 * @param index its place among those of the aggregation
 */
public record Side<T>(int index, Class<T> type, Function<Side.Tables, T> maker) {
    /** Declares tables. A name need only be unique within the side. */
    public interface Tables {
        Table table(String name, Table.Feature... features);
    }

    public T of(Group group) {
        return type.cast(group.sides[index]);
    }

    T open(OperatorContext context) {
        return maker.apply((name, features) -> context.table(name + "-" + index, features));
    }
}
