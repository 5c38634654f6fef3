package dev.tailrace.operators.internal.process;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.row.Row;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link ProcessSpec}: decides what is handled next. Waiting rows, timers and expiries come due by time, then
 * key group, then in that order of kinds, so a row at t is seen before the timer at t, and both before the key expires.
 */
final class ProcessOperator extends Operator {
    private final OperatorContext context;
    private final boolean timed;
    private final Call call;
    private final Handler[] handlers;
    private final @Nullable WaitingRows waiting;

    // What a watermark, a tick and the end of input make due.
    private final Agenda[] byEventTime;
    private final Agenda[] byClock;
    private final Agenda[] all;

    <C> ProcessOperator(ProcessSpec<C> spec, OperatorContext context) {
        this.context = context;
        timed = spec.timed();
        call = new Call(spec, context);
        C face = spec.contexts().apply(call);
        handlers = spec.inputs().stream().map(input -> input.create(call, face)).toArray(Handler[]::new);
        waiting = spec.ordered() ? new WaitingRows(spec, context, call.key, handlers) : null;

        TimerSpec<C> onEvent = spec.onEventTimer();
        TimerSpec<C> onClock = spec.onProcessingTimer();
        KeyTimers events = onEvent == null ? null : new KeyTimers(true, context, call, onEvent.create(face));
        KeyTimers alarms = onClock == null ? null : new KeyTimers(false, context, call, onClock.create(face));
        Duration timeToLive = spec.timeToLive();
        Expiry expiry = timeToLive == null ? null : new Expiry(timeToLive.toNanos(), timed, context, call);
        call.connect(waiting, events, alarms, expiry);

        byEventTime = present(waiting, events, timed ? expiry : null);
        byClock = present(alarms, timed ? null : expiry);
        all = present(waiting, events, alarms, expiry);
    }

    @Override
    public void open() {
        call.reached(context.watermark());
    }

    @Override
    public void onRow(int input, Row row) {
        if (waiting == null) {
            handlers[input].handle(row);
        } else {
            waiting.add(input, row);
        }
    }

    /** All that is earlier than the watermark has then been handled, so nothing is left to hold it back. */
    @Override
    public long onWatermark(long watermark) {
        if (timed && watermark == Times.END) {
            // Not left to the finish, which follows this watermark: downstream the results would be late.
            onFinish();
        } else if (timed) {
            fire(byEventTime, watermark - 1);
            call.reached(watermark);
        }
        return watermark;
    }

    @Override
    public void onTick() {
        fire(byClock, context.processingTime());
    }

    @Override
    public void onFinish() {
        call.inputEnded = true;
        fire(all, Times.END);
        call.inputEnded = false;
    }

    private static void fire(Agenda[] agendas, long limit) {
        while (true) {
            Agenda first = null;
            int entry = Table.NONE;
            long time = 0;
            int keyGroup = 0;
            for (Agenda agenda : agendas) {
                int due = agenda.timers.firstDue(limit);
                if (due == Table.NONE) {
                    continue;
                }
                long dueTime = agenda.timers.earliest();
                int dueGroup = agenda.timers.keyGroup(due);
                if (first == null || dueTime < time || (dueTime == time && dueGroup < keyGroup)) {
                    first = agenda;
                    entry = due;
                    time = dueTime;
                    keyGroup = dueGroup;
                }
            }
            if (first == null) {
                return;
            }
            first.table.copyKey(entry, first.key);
            first.fire(entry, time, keyGroup);
        }
    }

    private static Agenda[] present(@Nullable Agenda... agendas) {
        return Arrays.stream(agendas).filter(Objects::nonNull).toArray(Agenda[]::new);
    }
}
