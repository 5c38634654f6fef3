package dev.tailrace.core.job;

import java.util.List;
import java.util.OptionalLong;

/**
 * What a job found when it started, or for a dry run what it would find. Immutable.
 *
 * <p>State goes by name: an operator's, an input's, or {@code input/publisher} for a publisher's.
 *
 * <p>Only Tailrace implements it, and later versions may add methods.
 */
public interface Recovery {
    /** The checkpoint that it restored; empty for a job that started afresh. */
    OptionalLong checkpoint();

    /** The entries of the journal after that checkpoint. */
    long replayedEntries();

    /** State in the checkpoint that the job goes on with. */
    List<String> kept();

    /** Parts of the job that the checkpoint has no state for, and which start empty. */
    List<String> added();

    /** State in the checkpoint that no part of the job has the name of. The job refuses to start unless it is discarded. */
    List<String> removed();

    /** State that no longer fits the part of its name. The job refuses to start unless it is discarded. */
    List<String> incompatible();

    /** What went wrong and was got over, such as a damaged checkpoint. */
    List<String> warnings();
}
