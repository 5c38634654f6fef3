package dev.tailrace.core.internal.settings;

import dev.tailrace.core.internal.storage.CheckpointSettings;
import dev.tailrace.core.internal.storage.ReplaySettings;
import dev.tailrace.core.io.BadRecord;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.Source;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * What the user chose in {@code JobOptions}.
 *
 * @param idlingName that of a constant of {@code Idling}, whose package depends on this one
 * @param stateBudgetBytes {@code Long.MAX_VALUE} if there is no budget
 * @param latencySampling one row in this many is timed, or none if it is 0
 */
public record JobSettings(
        boolean isInline,
        int parallelism,
        int ringSlots,
        int maxRowBytes,
        String idlingName,
        ThreadFactory threadFactory,
        LongSupplier clock,
        Duration tickInterval,
        Duration closeTimeout,
        long reservedStateBytes,
        boolean checksRowLifetimes,
        long stateBudgetBytes,
        Optional<Path> spillFolder,
        Optional<CheckpointSettings> checkpoints,
        Optional<ReplaySettings> replay,
        Map<String, Source> sources,
        Map<String, Sink> sinks,
        Map<String, List<String>> publishers,
        Optional<Consumer<BadRecord>> badRecordHandler,
        int latencySampling,
        Optional<Path> latencyLog,
        Duration latencyLogInterval) {}
