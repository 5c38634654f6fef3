package dev.tailrace.operators.internal.join;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.state.SubKeyOrder;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.state.Timers;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.steps.Templates;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link TimedJoinSpec}. A template: see {@link Templates}. A pair leaves as soon as its second row comes. A row is held until
 * its deadline, and leaves by itself then if it has had no match.
 */
final class TimedJoin extends Operator {
    private static final @Nullable TimedJoinSpec CONSTANT =
            Specializer.constant(MethodHandles.lookup(), TimedJoinSpec.class);

    private final TimedJoinSpec spec;
    private final long timeUnit;
    private final OperatorContext context;
    private final Receiver next;
    private final Matcher matcher;
    private final TimedRows[] sides;

    TimedJoin(TimedJoinSpec spec, OperatorContext context) {
        this.spec = spec;
        this.timeUnit = spec.outputs().get(0).timeUnit();
        this.context = context;
        this.next = context.output(0);
        this.matcher = new Matcher(spec.pairing(), context);
        this.sides = new TimedRows[] {new TimedRows("left", context), new TimedRows("right", context)};
        for (int input = 0; input < sides.length; input++) {
            if (spec.pairing().kind().keeps(input)) {
                context.resultsAwait(sides[input].instants, false);
            }
        }
    }

    @Override
    public void onRow(int input, Row row) {
        Reach reach = spec().reach();
        long time = reach.timeOf(input, row);
        if (reach.isLate(time, context.watermark())) {
            divert(input, row);
            return;
        }
        boolean hasKey = matcher.select(spec().pairing(), input, row);
        boolean matched = hasKey && meet(input, row, time);
        long deadline = reach.deadline(input, time);
        if (matched && input == 0 && !kind().givesPairs()) {
            if (kind() == JoinKind.SEMI) {
                sendAlone(input, row, time);
            }
        } else if (hasKey && deadline > context.watermark()) {
            sides[input].add(matcher.key, time, deadline, row, matched);
        } else if (!matched && kind().keeps(input)) {
            sendAlone(input, row, time);
        }
    }

    @Override
    public long onWatermark(long watermark) {
        for (int input; (input = Due.side(sides[0].instants, sides[1].instants, watermark)) != Due.NEITHER; ) {
            expire(input, sides[input].instants.timers().firstDue(watermark));
        }
        // A window's pairs have its last instant as their time, and may still come while the watermark is inside that.
        return Math.min(Times.floor(watermark, timeUnit), Math.min(hold(0), hold(1)));
    }

    /** Gives what the row's matches cause, and returns whether it has any. */
    private boolean meet(int input, Row row, long time) {
        TimedRows others = sides[1 - input];
        SubKeyOrder order = others.instants.order();
        Row other = matcher.stored(1 - input);
        long last = spec().reach().to(input, time);
        boolean matched = false;
        for (int instant = order.ceiling(matcher.key, spec().reach().from(input, time));
                instant != Table.NONE && others.instants.subKey(instant) <= last;
                instant = order.after(instant)) {
            long otherTime = others.instants.subKey(instant);
            for (long i = 0, count = others.open(matcher.key, instant); i < count; i++) {
                int held = others.load(i, other);
                if (!matcher.matches(spec().pairing(), input, row, other)) {
                    continue;
                }
                matched = true;
                boolean first = kind().givesAlone(1 - input) && others.markMatched(held);
                if (kind().givesPairs()) {
                    next.onRow(matcher.pair(Math.max(time, otherTime), Rows.INSERT));
                } else if (input == 0) {
                    return true;
                } else if (first && kind() == JoinKind.SEMI) {
                    sendAlone(0, other, otherTime);
                }
            }
        }
        return matched;
    }

    private void expire(int input, int instant) {
        TimedRows side = sides[input];
        Timers timers = side.instants.timers();
        Row row = matcher.stored(input);
        long time = side.instants.subKey(instant);
        side.instants.copyKey(instant, matcher.key);
        boolean emits =
                context.firing(timers.time(instant), timers.keyGroup(instant), matcher.key) && kind().keeps(input);
        for (long i = 0, count = side.open(matcher.key, instant); i < count; i++) {
            if (!side.remove(side.load(i, row)) && emits) {
                sendAlone(input, row, time);
            }
        }
        side.instants.remove(instant);
    }

    /** A row that leaves by itself keeps its own time, which the output's watermark must not pass. */
    private long hold(int input) {
        Table instants = sides[input].instants;
        return kind().givesAlone(input) && instants.size() > 0
                ? spec().reach().hold(input, instants.timers().earliest())
                : Times.END;
    }

    private void divert(int input, Row row) {
        context.countLateRows(1);
        context.output(TimedJoinSpec.LATE_LEFT + input).onRow(row);
    }

    private void sendAlone(int input, Row row, long time) {
        next.onRow(matcher.alone(spec().pairing(), input, row, time, Rows.INSERT));
    }

    private JoinKind kind() {
        return spec().pairing().kind();
    }

    private TimedJoinSpec spec() {
        return CONSTANT != null ? CONSTANT : spec;
    }
}
