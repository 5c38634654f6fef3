package dev.tailrace.operators.simulation;

import dev.tailrace.operators.RowStream;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A stream of facts, with the way to compute in a batch what it should come to.
 *
 * @param timed whether it is append-only, with {@code ts} for its event time, and keeps to its watermark as its inputs do
 */
record Modelled(RowStream stream, Function<Late, List<Fact>> answer, boolean timed) {
    /** Which rows are late depends on how the feeds interleave, so the batch leaves out those that the job reports. */
    interface Late {
        Late NONE = output -> List.of();

        List<Fact> at(String output);
    }

    Modelled(RowStream stream, Function<Late, List<Fact>> answer) {
        this(stream, answer, !stream.isUpdating());
    }

    Modelled then(RowStream next, UnaryOperator<List<Fact>> batch) {
        return new Modelled(next, answer.andThen(batch), timed && !next.isUpdating());
    }

    List<Fact> facts(Late late) {
        return answer.apply(late);
    }
}
