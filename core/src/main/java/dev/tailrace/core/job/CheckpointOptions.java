package dev.tailrace.core.job;

import dev.tailrace.core.internal.settings.Holder;
import dev.tailrace.core.internal.storage.CheckpointSettings;

/**
 * Where and how a job keeps checkpoints. {@code Checkpoints}, in the checkpoint module, makes one.
 *
 * <p>Immutable. Only Tailrace extends it.
 */
public abstract class CheckpointOptions extends Holder<CheckpointSettings> {
    /** For the engine alone: not part of the API. */
    protected CheckpointOptions(CheckpointSettings settings) {
        super(settings);
    }
}
