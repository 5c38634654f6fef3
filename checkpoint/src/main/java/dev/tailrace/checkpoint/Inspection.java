package dev.tailrace.checkpoint;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.recovery.Inspector;
import dev.tailrace.core.internal.storage.PlainStorage;
import dev.tailrace.core.internal.storage.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What a checkpoint directory held when it was read, with every checksum verified. Immutable. */
public final class Inspection {
    private final Path directory;
    private final List<Inspector.Checkpoint> checkpoints;
    private final Inspector.JournalState journal;

    private Inspection(Path directory, Storage storage, boolean holdsCopies) throws IOException {
        this.directory = directory;
        this.checkpoints = Inspector.checkpoints(storage);
        this.journal = Inspector.journal(storage, !holdsCopies);
    }

    /**
     * Reads a job's directory, or a folder of {@linkplain Checkpoints#copyTo copies}. It takes no lock, changes nothing and
     * needs no JVM flags.
     *
     * @throws IllegalArgumentException if there is no such directory
     * @throws UncheckedIOException if it cannot be listed
     */
    public static Inspection of(Path directory) {
        if (!Files.isDirectory(directory)) {
            throw new IllegalArgumentException(
                    "There is no directory %s. Give the one that the job keeps its checkpoints in."
                            .formatted(directory));
        }
        try (Storage copies = new PlainStorage(directory);
                Storage live = ChronicleStorage.forReading(directory)) {
            boolean holdsCopies = copies.list().stream().anyMatch(name -> name.matches("checkpoint-[0-9]+"));
            return new Inspection(directory, holdsCopies ? copies : live, holdsCopies);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read %s: %s".formatted(directory, Control.describe(e)), e);
        }
    }

    /** Whether there is no checkpoint, whole or damaged. */
    public boolean isEmpty() {
        return checkpoints.isEmpty();
    }

    /** Whether nothing is damaged. The torn tail that a crash may leave on the journal is no damage. */
    public boolean isSound() {
        return journal.damage() == null && checkpoints.stream().allMatch(each -> each.damage() == null);
    }

    /** The ids of the checkpoints that a job could start from, oldest first. */
    public List<Long> restorableCheckpoints() {
        return checkpoints.stream()
                .filter(Inspector.Checkpoint::restorable)
                .map(Inspector.Checkpoint::id)
                .toList();
    }

    /** A line for each checkpoint, one for the journal, and a verdict. For people: the wording may change. */
    @Override
    public String toString() {
        StringJoiner lines = new StringJoiner("\n").add(directory.toString());
        for (Inspector.Checkpoint each : checkpoints) {
            lines.add(line("checkpoint " + each.id(), each.summary(), each.damage()));
        }
        lines.add(line("journal", journal.summary(), journal.damage()));
        List<Long> ids = restorableCheckpoints();
        String newest = ids.isEmpty()
                ? "There is no checkpoint to restore."
                : "The newest whole checkpoint is %d.".formatted(ids.get(ids.size() - 1));
        return lines.add((isSound() ? "Nothing is damaged. " : "There is damage. ") + newest)
                .toString();
    }

    private static String line(String what, String summary, @Nullable String damage) {
        return "  %s: %s%s".formatted(what, summary, damage == null ? "" : "; DAMAGED: " + damage);
    }
}
