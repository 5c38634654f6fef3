package dev.tailrace.core.job;

import dev.tailrace.core.internal.settings.Holder;
import dev.tailrace.core.internal.storage.CheckpointSettings;

/** Where and how a job keeps checkpoints. {@code Checkpoints}, in the checkpoint module, makes one. Not for subclassing. */
public abstract class CheckpointOptions extends Holder<CheckpointSettings> {
    protected CheckpointOptions(CheckpointSettings settings) {
        super(settings);
    }
}
