package dev.tailrace.core.job;

import dev.tailrace.core.internal.settings.Holder;
import dev.tailrace.core.internal.storage.ReplaySettings;

/**
 * A recorded input log to run again. {@code Journal}, in the checkpoint module, makes one.
 *
 * <p>Immutable. Only Tailrace extends it.
 */
public abstract class ReplayOptions extends Holder<ReplaySettings> {
    /** For the engine alone: not part of the API. */
    protected ReplayOptions(ReplaySettings settings) {
        super(settings);
    }
}
