package dev.tailrace.operators.internal.expr;

import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.words.Cell;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds projections that move columns straight from row to row, and leave the output's other columns alone. */
public final class Copies {
    private Copies() {}

    /**
     * One column.
     *
     * @param from its cell in the input, or null for NULL
     * @param to its cell in the output
     */
    public record Copy(@Nullable Cell from, Cell to) {}

    public static Projection of(List<Copy> copies) {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        List<Projection> steps = copies.stream()
                .map(copy -> Specializer.instance(lookup, Projection.class, ColumnCopy.class, copy))
                .toList();
        return steps.isEmpty()
                ? (input, registers, row) -> {}
                : Eight.join(lookup, Projection.class, ProjectionGroup.class, steps);
    }
}
