package dev.tailrace.core.internal.stage;

import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.ring.RingReader;
import dev.tailrace.core.internal.time.Times;
import java.util.Arrays;
import java.util.List;

/**
 * Takes the results of parallel stages in the order that one stage would have given them.
 *
 * <p>For an event that went to one stage, that is all the stage sends until it is done. For an event that went to all,
 * it is their firings by (time, key group),  and then the least of their watermarks. A barrier
 * is such an event, so it is aligned: nothing after it is taken until every stage has passed it. It never waits: where a stage has not
 * answered yet it returns, and carries on from there when called again.
 */
final class Merge {
    private static final int NO_STAGE = -1;

    private final RingReader[] stages;
    private final Inlet inlet;
    private final Receiver[] timedOutputs;
    private final long[] watermarks;
    /** The stages that have not yet finished with the current event. */
    private final boolean[] owing;

    private int owingCount;
    private int forwarding = NO_STAGE;
    private long watermark = Times.START;
    private boolean idle;
    private boolean idleReported;

    Merge(List<RingReader> stages, Inlet inlet, List<Receiver> timedOutputs) {
        this.stages = stages.toArray(RingReader[]::new);
        this.inlet = inlet;
        this.timedOutputs = timedOutputs.toArray(Receiver[]::new);
        this.watermarks = new long[stages.size()];
        this.owing = new boolean[stages.size()];
        Arrays.fill(watermarks, Times.START);
    }

    void resume(StreamTime time) {
        Arrays.fill(watermarks, time.watermark());
        watermark = time.watermark();
        idle = time.idle();
        idleReported = idle;
    }

    boolean isBusy() {
        return owingCount > 0;
    }

    void expectOne(int stage) {
        owing[stage] = true;
        owingCount = 1;
        forwarding = stage;
    }

    void expectAll() {
        Arrays.fill(owing, true);
        owingCount = stages.length;
    }

    /** Moves the current event on by one frame. Returns false if a stage that it needs has nothing yet. */
    boolean step() {
        int next = forwarding != NO_STAGE ? forwarding : choose();
        if (next == NO_STAGE || !stages[next].hasFrame()) {
            return false;
        }
        RingReader ring = stages[next];
        switch (Frames.type(ring.header())) {
            case Frames.ROW -> inlet.deliver(ring);
            case Frames.FIRING -> {
                if (forwarding != NO_STAGE) {
                    forwarding = NO_STAGE; // The firing before has ended, and this one must wait its turn.
                    return true;
                }
                forwarding = next;
            }
            case Frames.WATERMARK -> watermarks[next] = ring.word(Edge.VALUE);
            case Frames.IDLE -> idleReported = ring.word(Edge.VALUE) != 0;
            default -> done(next);
        }
        ring.advance();
        return true;
    }

    void release() {
        for (RingReader stage : stages) {
            stage.release();
        }
    }

    /** A stage with no more firings, or else the one with the earliest, which is known only when all have shown one. */
    private int choose() {
        int earliest = NO_STAGE;
        for (int i = 0; i < stages.length; i++) {
            if (!owing[i]) {
                continue;
            }
            if (!stages[i].hasFrame()) {
                return NO_STAGE;
            }
            if (Frames.type(stages[i].header()) != Frames.FIRING) {
                return i;
            }
            // Stages own rising ranges of key groups, so at equal times the lower stage is the earlier.
            if (earliest == NO_STAGE || stages[i].word(Edge.VALUE) < stages[earliest].word(Edge.VALUE)) {
                earliest = i;
            }
        }
        return earliest;
    }

    private void done(int stage) {
        owing[stage] = false;
        forwarding = NO_STAGE;
        if (--owingCount > 0) {
            return;
        }
        long least = Times.END;
        for (long each : watermarks) {
            least = Math.min(least, each);
        }
        if (least > watermark) {
            watermark = least;
            for (Receiver output : timedOutputs) {
                output.onWatermark(least);
            }
        }
        if (idleReported != idle) {
            idle = idleReported;
            for (Receiver output : timedOutputs) {
                output.onIdle(idle);
            }
        }
    }
}
