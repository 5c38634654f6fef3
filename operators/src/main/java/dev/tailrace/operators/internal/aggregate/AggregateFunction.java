package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Call;
import java.util.List;
import java.util.Optional;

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

    /** What else gives its state meaning, and is too long for plans. */
    default String stateLayout() {
        return "";
    }

    /** The same function of each distinct value once, if there is such a thing. */
    default Optional<AggregateFunction> distinct() {
        return Optional.empty();
    }
}
