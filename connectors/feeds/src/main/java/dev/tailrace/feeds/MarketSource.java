package dev.tailrace.feeds;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.TimestampField;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Walks through the steps of a simulated market, as fast as they are taken or in time with a clock. */
abstract class MarketSource implements Source {
    private static final Schema POSITION =
            Schema.builder().timestamp("start").int64("step").build();
    private static final TimestampField START = POSITION.timestampField("start");
    private static final Int64Field STEP = POSITION.int64Field("step");
    private static final long STEP_NANOS = 1_000_000;
    private static final int STEPS_PER_POLL = 128;

    /** When the market opens, and the clock that a live one keeps time with. */
    record Pace(long startNanos, @Nullable LongSupplier clock) {}

    final MarketModel model;
    private final Schema schema;
    private final @Nullable LongSupplier clock;
    private final long end;
    private long startNanos;
    private @Nullable RowBuilder position;

    /** {@code tail} is the number of steps after the close in which earlier events still have their consequences. */
    MarketSource(MarketModel model, Pace pace, Schema schema, long tail) {
        this.model = model;
        this.schema = schema;
        clock = pace.clock();
        startNanos = pace.startNanos();
        end = Math.min(model.steps(), Long.MAX_VALUE - tail) + tail;
    }

    /** Emits what is delivered in this step. */
    abstract void deliver(long step, SourceContext context);

    final long time(long step) {
        return startNanos + step * STEP_NANOS;
    }

    @Override
    public final boolean bounded() {
        return clock == null && end != Long.MAX_VALUE;
    }

    @Override
    public final void open(SourceContext context) {
        if (!context.schema().equals(schema)) {
            throw new IllegalArgumentException(
                    "Input '%s' has the columns %s, but this feed gives %s. Declare it with the matching schema of SimulatedMarket."
                            .formatted(context.input(), context.schema(), schema));
        }
        position = context.position(POSITION);
        // A live market that is restarted is still the one that opened in the first run.
        if (position.get(START) != 0) {
            startNanos = position.get(START);
        }
        position.set(START, startNanos);
    }

    @Override
    public final Progress poll(SourceContext context) {
        RowBuilder place = requireNonNull(position);
        long first = place.get(STEP);
        long due = clock == null ? end : Math.floorDiv(clock.getAsLong() - startNanos, STEP_NANOS) + 1;
        long stop = Math.min(Math.min(due, end), first + STEPS_PER_POLL);
        long step = first;
        while (step < stop) {
            deliver(step++, context);
        }
        place.set(STEP, step);
        return step >= end ? Progress.ENDED : step > first ? Progress.EMITTED : Progress.NOTHING;
    }
}
