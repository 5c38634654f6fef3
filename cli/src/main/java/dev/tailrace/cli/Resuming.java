package dev.tailrace.cli;

import static java.util.Objects.requireNonNull;

import dev.tailrace.checkpoint.Inspection;
import dev.tailrace.core.job.CheckpointOptions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** The options that let a run be resumed, and what makes two runs the same. */
final class Resuming {
    /** Every other option counts, so one that is added later cannot be forgotten. */
    private static final Set<String> FREE_TO_CHANGE =
            Set.of("--checkpoint", "--checkpoint-every", "--monitor", "--rate", "--verbose");

    @Option(
            names = "--checkpoint",
            paramLabel = "DIR",
            description = "Keep checkpoints in this folder, so that the same command resumes after a crash and writes"
                    + " each bar exactly once. Needs a regular file and --out.")
    private @Nullable Path folder;

    @Mixin
    private CheckpointInterval interval = new CheckpointInterval();

    boolean isOn() {
        return folder != null;
    }

    Path folder() {
        return requireNonNull(folder);
    }

    /**
     * Throws {@code IllegalArgumentException} if such a run could not be resumed.
     *
     * @param input null for standard input
     * @param out null for standard output
     */
    void check(@Nullable Path input, @Nullable Path out) {
        interval.check(folder);
        if (folder == null) {
            return;
        }
        if (input == null || !Files.isRegularFile(input)) {
            throw new IllegalArgumentException(
                    "--checkpoint needs an input that can be read again. Save it, and name that regular file.");
        }
        if (out == null || (Files.exists(out) && !Files.isRegularFile(out))) {
            throw new IllegalArgumentException(
                    "--checkpoint needs an output that can be resumed. Name a regular file with --out.");
        }
    }

    boolean isFirstRun() {
        return !Files.exists(folder()) || Inspection.of(folder()).isEmpty();
    }

    /** Reading the file again gives the same results, so there is no need for a journal. */
    CheckpointOptions checkpoints(Path input, CommandSpec command) throws IOException {
        return interval.checkpointsIn(folder()).withoutJournal().identity(describe(input) + ", " + describe(command));
    }

    /** By its bytes, since a name and a time of change say neither that it is the same nor that it is not. */
    private static String describe(Path input) throws IOException {
        CRC32C checksum = new CRC32C();
        ByteBuffer block = ByteBuffer.allocateDirect(1 << 20);
        try (FileChannel file = FileChannel.open(input)) {
            while (file.read(block.clear()) >= 0) {
                checksum.update(block.flip());
            }
            return "an input file of %s bytes with checksum %08x".formatted(file.position(), checksum.getValue());
        } catch (IOException e) {
            throw new IOException("Cannot read %s: %s".formatted(input, e.getMessage()), e);
        }
    }

    private static String describe(CommandSpec command) {
        return command.options().stream()
                .filter(option -> !FREE_TO_CHANGE.contains(option.longestName()))
                .filter(option -> !Objects.equals(option.getValue(), option.initialValue()))
                .sorted(Comparator.comparing(OptionSpec::longestName))
                .map(option -> option.longestName() + describeValue(option.getValue()))
                .collect(Collectors.joining(" "));
    }

    private static String describeValue(Object value) {
        if (value instanceof Duration duration) {
            return " " + DurationText.format(duration);
        }
        if (value instanceof Path path) {
            return " " + path.toAbsolutePath().normalize();
        }
        if (value instanceof Enum<?> choice) {
            return " " + choice.name().toLowerCase(Locale.ROOT);
        }
        return value instanceof Boolean ? "" : " " + value;
    }
}
