package dev.tailrace.cli;

import dev.tailrace.checkpoint.Checkpoints;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --checkpoint-every}, and how it goes with a command's {@code --checkpoint}. */
final class CheckpointInterval {
    @Option(
            names = "--checkpoint-every",
            paramLabel = "TIME",
            converter = DurationText.class,
            description = "The time between checkpoints. Default: 1s.")
    private @Nullable Duration interval;

    /** Throws {@code IllegalArgumentException} if either option is wrong. */
    void check(@Nullable Path folder) {
        if (interval != null && folder == null) {
            throw new IllegalArgumentException("--checkpoint-every has no effect alone. Give --checkpoint DIR too.");
        }
        if (interval != null && (interval.isZero() || interval.toDays() > 365)) {
            throw new IllegalArgumentException(
                    "--checkpoint-every is %s. Give a time above zero and up to a year, like 1s."
                            .formatted(DurationText.format(interval)));
        }
        if (folder != null && Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new IllegalArgumentException("--checkpoint %s is a file. Name a folder.".formatted(folder));
        }
    }

    Checkpoints checkpointsIn(Path folder) {
        return Checkpoints.in(folder).every(interval != null ? interval : Duration.ofSeconds(1));
    }
}
