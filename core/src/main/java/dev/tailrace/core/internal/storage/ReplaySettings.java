package dev.tailrace.core.internal.storage;

import java.util.function.Consumer;

/**
 * What the user chose about a replay.
 *
 * @param storage where the journal is
 * @param warnings takes what the user should know
 * @param checkpoint the checkpoint to start from, or 0 for the start of the journal
 * @param speed how many times faster than event time to go, or 0 for full speed
 * @param finishes whether to end the input, and so fire all that is open, where the journal ends
 */
public record ReplaySettings(
        Storage.Opener storage, Consumer<String> warnings, long checkpoint, double speed, boolean finishes) {}
