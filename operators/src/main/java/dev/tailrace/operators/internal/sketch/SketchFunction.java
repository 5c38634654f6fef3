package dev.tailrace.operators.internal.sketch;

import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.aggregate.Accumulator;
import dev.tailrace.operators.internal.aggregate.AggregateFunction;
import dev.tailrace.operators.internal.aggregate.Binding;
import dev.tailrace.operators.internal.aggregate.Recipe;
import dev.tailrace.operators.internal.aggregate.Side;
import dev.tailrace.operators.internal.expr.Bound;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** An aggregate that reads one column from a sketch. Of the columns that share one, the first feeds it. */
record SketchFunction(String label, List<String> settings, Function<Binding, Column> binder)
        implements AggregateFunction {
    /** @param arguments what the sketch is fed, which may be the call's operands converted */
    record Column(List<Bound> arguments, Sketch sketch, DataType type, Reading reading) {}

    /** Equal for the columns that can share a sketch. */
    private record Blocks(Sketch sketch, List<String> operands) implements Function<Side.Tables, Block> {
        @Override
        public Block apply(Side.Tables tables) {
            return new Block(tables);
        }
    }

    @Override
    public Recipe bind(Binding binding) {
        Column column = binder.apply(binding);
        Blocks maker = new Blocks(
                column.sketch(),
                binding.call().operands().stream()
                        .map(operand -> operand.text() + " " + operand.type())
                        .toList());
        Optional<Side<Block>> earlier = binding.earlierSide(Block.class, maker);
        Side<Block> blocks = earlier.orElseGet(() -> binding.side(Block.class, maker));
        return new Recipe(
                column.type(),
                0,
                place -> Specializer.instance(
                        MethodHandles.lookup(),
                        Accumulator.class,
                        Sketching.class,
                        column.arguments(),
                        column.sketch(),
                        column.reading(),
                        blocks,
                        earlier.isEmpty(),
                        place));
    }
}
