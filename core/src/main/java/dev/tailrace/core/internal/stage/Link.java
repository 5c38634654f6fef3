package dev.tailrace.core.internal.stage;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.plan.Upcoming;
import dev.tailrace.core.row.Row;

/** The way into one input of an operator: counts rows and catches failures. A template: see {@link Specializer}. */
final class Link extends Receiver {
    private final Host host;
    private final Operator operator;
    private final int input;
    private final boolean isOutput;

    Link(Host host, Operator operator, int input, boolean isOutput) {
        this.host = host;
        this.operator = operator;
        this.input = input;
        this.isOutput = isOutput;
    }

    @Override
    public void onRow(Row row) {
        rows.add(1);
        try {
            if (isOutput) {
                host.counters.calls.add(1);
                operator.onRow(input, row);
                host.counters.calls.add(1);
            } else {
                operator.onRow(input, row);
            }
        } catch (Throwable e) {
            throw host.failure(row, e);
        }
    }

    @Override
    public void lookAhead(Upcoming upcoming) {
        operator.lookAhead(upcoming);
    }

    @Override
    public void onWatermark(long watermark) {
        host.onWatermark(input, watermark);
    }

    @Override
    public void onIdle(boolean idle) {
        host.onIdle(input, idle);
    }
}
