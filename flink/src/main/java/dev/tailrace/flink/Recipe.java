package dev.tailrace.flink;

import java.io.Serializable;
import java.util.Set;

/**
 * What travels to each subtask in place of the pipeline.
 *
 * @param meaning of the plan that was submitted
 * @param watermarked the inputs that take only Flink's watermarks
 */
record Recipe(FlinkPipeline.BindingFactory factory, String meaning, Set<String> watermarked, long backlogBytes)
        implements Serializable {
    /** With {@code checkpointed}, sinks are told that the job keeps checkpoints. */
    Cut cut(boolean checkpointed) {
        Cut cut = Cut.of(factory, checkpointed);
        if (!cut.meaning().equals(meaning)) {
            throw new IllegalStateException(
                    "The factory of pipeline '%s' gave another pipeline here than when the job was submitted. Make it depend only on what it captures."
                            .formatted(cut.plan.name()));
        }
        return cut;
    }
}
