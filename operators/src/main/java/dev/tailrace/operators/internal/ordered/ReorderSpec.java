package dev.tailrace.operators.internal.ordered;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.steps.Checks;

/** Passes rows on in order of event time. */
public record ReorderSpec(Pacing pacing) implements PacedSpec {
    private record PassOn(Row key, Receiver next) implements Step {
        @Override
        public void accept(Row row, long time) {
            next.onRow(row);
        }
    }

    public static ReorderSpec of(Shape input, KeySelector key) {
        Checks.timed("inEventTimeOrder", input);
        return new ReorderSpec(Pacing.of("inEventTimeOrder", input, key, false, Times.END));
    }

    @Override
    public String kind() {
        return "reorder";
    }

    @Override
    public String describe() {
        return "puts rows in event-time order, by %s; each is kept until the watermark passes it"
                .formatted(pacing.key().schema().names());
    }

    @Override
    public String stateLayout() {
        return "reorder, layout 1, " + pacing.layout();
    }

    @Override
    public Shape result() {
        return pacing.input();
    }

    @Override
    public Step step(OperatorContext context) {
        return new PassOn(pacing.key().newKey(), context.output(0));
    }
}
