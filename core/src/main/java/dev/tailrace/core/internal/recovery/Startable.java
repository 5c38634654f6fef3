package dev.tailrace.core.internal.recovery;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.control.Task;
import dev.tailrace.core.internal.stage.Guards;
import java.util.function.BooleanSupplier;

/** A job that is built and not yet running, as a start sees it. Its methods throw {@link Abort} if the job fails. */
public interface Startable {
    /** Builds a job anew, since one that has taken part of a damaged checkpoint, or has failed, is of no further use. */
    interface Builder {
        Startable build(Control control, Guards guards);
    }

    JobParts parts();

    void openSources();

    /** Opens the operators and sinks, and sets all stages but the first going. The caller drives that one. */
    void openStages();

    /** Runs a task on a thread of the job. */
    void spawn(Task task);

    /** Waits for the job's other threads to make the condition true. */
    void await(BooleanSupplier condition);

    /** Ends a job that has failed before it ran, and closes what it had opened. */
    void abandon();
}
