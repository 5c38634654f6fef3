package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Call;
import java.util.List;

/** One kind of aggregate. It must pass over a row in which an argument is NULL, as that is how filters reach it. */
public interface AggregateFunction {
    /** How plans show it, and the start of its column's default name. */
    String label();

    /** Chooses the accumulator for these arguments and demands, or throws {@link Call#refuse}. */
    Recipe bind(Binding binding);

    /** What follows the arguments in plans and in the state's layout, such as the size of a sketch. */
    default List<String> settings() {
        return List.of();
    }

    /** Whether the result is a quotient, which has to be rounded. */
    default boolean divides() {
        return false;
    }
}
