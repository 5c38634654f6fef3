package dev.tailrace.flink;

import static java.util.Objects.requireNonNull;

import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** A Flink operator that runs one piece. Its own watermarks stop here: each {@link Exit} makes those of its link. */
abstract class PieceOperator extends AbstractStreamOperator<Frame> {
    private static final long serialVersionUID = 1;

    final Recipe recipe;

    private final int id;
    private transient @Nullable RunningPiece running;

    PieceOperator(Recipe recipe, int id) {
        this.recipe = recipe;
        this.id = id;
    }

    /** Builds the piece, which is then ready for its state. */
    final RunningPiece build(boolean checkpointed) {
        Refusals.checkSettings(getContainingTask().getJobConfiguration());
        StreamRecord<Frame> record = new StreamRecord<>(new Frame());
        running = new RunningPiece(
                recipe.cut(checkpointed),
                id,
                getRuntimeContext().getTaskInfo().getIndexOfThisSubtask(),
                frame -> output.collect(record.replace(frame)),
                getMetricGroup());
        return running;
    }

    final RunningPiece running() {
        return requireNonNull(running);
    }

    @Override
    public void open() throws Exception {
        super.open();
        running().run(running().hosted::open);
    }

    @Override
    public void close() throws Exception {
        try {
            if (running != null) {
                running.close();
            }
        } finally {
            super.close();
        }
    }
}
