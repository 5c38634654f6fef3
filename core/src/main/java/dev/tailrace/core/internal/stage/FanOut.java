package dev.tailrace.core.internal.stage;

import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.plan.Upcoming;
import dev.tailrace.core.row.Row;
import java.util.List;

/** Gives each event to several consumers in turn, or to none. */
final class FanOut extends Receiver {
    private final Receiver[] targets;

    private FanOut(List<Receiver> targets) {
        this.targets = targets.toArray(Receiver[]::new);
    }

    static Receiver of(List<Receiver> targets) {
        return targets.size() == 1 ? targets.get(0) : new FanOut(targets);
    }

    @Override
    public void onRow(Row row) {
        rows.add(1);
        for (Receiver target : targets) {
            target.onRow(row);
        }
    }

    @Override
    public void lookAhead(Upcoming upcoming) {
        for (Receiver target : targets) {
            target.lookAhead(upcoming);
        }
    }

    @Override
    public void onWatermark(long watermark) {
        for (Receiver target : targets) {
            target.onWatermark(watermark);
        }
    }

    @Override
    public void onIdle(boolean idle) {
        for (Receiver target : targets) {
            target.onIdle(idle);
        }
    }
}
