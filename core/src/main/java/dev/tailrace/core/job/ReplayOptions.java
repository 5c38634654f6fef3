package dev.tailrace.core.job;

import dev.tailrace.core.internal.settings.Holder;
import dev.tailrace.core.internal.storage.ReplaySettings;

/** A recorded input log to run again. {@code Journal}, in the checkpoint module, makes one. Not for subclassing. */
public abstract class ReplayOptions extends Holder<ReplaySettings> {
    protected ReplayOptions(ReplaySettings settings) {
        super(settings);
    }
}
