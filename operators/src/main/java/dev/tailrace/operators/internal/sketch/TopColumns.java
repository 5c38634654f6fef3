package dev.tailrace.operators.internal.sketch;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.aggregate.AggregateFunction;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Binds the columns of a list of the most frequent values. Ranks start at one. */
public final class TopColumns {
    private final FrequentItems sketch;

    public TopColumns(int n, double error) {
        sketch = new FrequentItems(Math.max(n, (int) Math.ceil(1 / error)));
    }

    public AggregateFunction value(int rank) {
        return column("top" + rank, DataType::nullable, coding -> (block, registers) -> {
            int slot = slot(block, rank);
            if (slot < 0) {
                return Reading.none(registers);
            }
            long[] words = block.read();
            int item = FrequentItems.itemAt(words, block.at(), slot);
            return coding.decode(words, item, FrequentItems.bytes(words, slot), registers);
        });
    }

    public AggregateFunction count(int rank) {
        return column("top" + rank + "_count", type -> DataType.INT64, coding -> (block, registers) -> {
            int slot = slot(block, rank);
            return slot < 0 ? 0 : FrequentItems.count(block.read(), slot);
        });
    }

    public AggregateFunction error() {
        return column(
                "top_error",
                type -> DataType.INT64,
                coding ->
                        (block, registers) -> block.length() == 0 ? 0 : FrequentItems.error(block.read(), block.at()));
    }

    private AggregateFunction column(String label, UnaryOperator<DataType> result, Function<Coding, Reading> reading) {
        return new SketchFunction(label, List.of(sketch.counters() + " counters"), binding -> {
            binding.requireNoRetraction("Group by the value and count(), or rank the rows before they are updated.");
            DataType type = binding.call().operand(0).type();
            return new SketchFunction.Column(
                    binding.call().operands(), sketch, result.apply(type), reading.apply(Coding.of(type)));
        });
    }

    private static int slot(Block block, int rank) {
        return block.length() == 0 ? -1 : FrequentItems.ranked(block.read(), block.at(), rank - 1);
    }
}
