package dev.tailrace.core.internal.stage;

import dev.tailrace.core.internal.control.Task;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.ring.RingReader;
import org.jspecify.annotations.Nullable;

/** The duty cycle of a stage that is fed by a ring. */
final class StageTask implements Task {
    private static final int FRAMES_PER_CYCLE = 256;

    private final Stage stage;
    private final RingReader ring;
    private final Inlet inlet;
    /** Set if the stage follows parallel ones. */
    private final @Nullable Merge merge;
    /** Set if the stage is a parallel one. */
    private final @Nullable MergeOutlet toMerge;

    StageTask(Stage stage, RingReader ring, Inlet inlet, @Nullable Merge merge, @Nullable MergeOutlet toMerge) {

        this.stage = stage;
        this.ring = ring;
        this.inlet = inlet;
        this.merge = merge;
        this.toMerge = toMerge;
    }

    @Override
    public int doWork() {
        int work = 0;
        while (work < FRAMES_PER_CYCLE && step()) {
            work++;
        }
        ring.release();
        if (merge != null) {
            merge.release();
        }
        stage.flush();
        return work;
    }

    private boolean step() {
        if (merge != null && merge.isBusy()) {
            return merge.step();
        }
        if (!ring.hasFrame()) {
            return false;
        }
        long header = ring.header();
        if (merge != null && Frames.type(header) == Frames.SENT_TO_ONE) {
            merge.expectOne(Frames.channel(header));
        } else if (merge != null && Frames.type(header) == Frames.SENT_TO_ALL) {
            stage.position = ring.word(Edge.POSITION);
            merge.expectAll();
        } else {
            inlet.deliver(ring);
            if (toMerge != null) {
                toMerge.eventDone();
            }
        }
        ring.advance();
        return true;
    }

    @Override
    public boolean isDone() {
        return inlet.hasStopped();
    }

    @Override
    public void onClose() {
        stage.close();
    }

    @Override
    public String roleName() {
        return stage.name();
    }
}
