package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.plan.Upcoming;
import dev.tailrace.core.row.Row;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a {@link UnionSpec}. */
final class Union extends Operator {
    private final Receiver next;
    /** Where inputs come from one stream, the halves of their updates arrive interleaved, and are paired up again. */
    private final UpdatePairs @Nullable [] pairs;

    Union(UnionSpec spec, OperatorContext context) {
        next = context.output(0);
        pairs = context.wantsUpdateBefore()
                ? Stream.generate(() -> new UpdatePairs(spec.result().schema(), next))
                        .limit(spec.inputs())
                        .toArray(UpdatePairs[]::new)
                : null;
    }

    @Override
    public void onRow(int input, Row row) {
        if (pairs == null) {
            next.onRow(row);
        } else {
            pairs[input].offer(row, true);
        }
    }

    @Override
    public void lookAhead(Upcoming upcoming) {
        next.lookAhead(upcoming);
    }
}
