package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The names that a rolling file goes through. It is written as {@link #working}, and {@link #stage staged} under a hidden
 * name beside its place; for a sink with no work folder those two are one file. Then it is {@link #publish published}.
 */
record PartFiles(Path pattern, Path workFolder) {
    static PartFiles of(Path pattern, @Nullable Path workFolder) throws IOException {
        Path absolute = pattern.toAbsolutePath();
        Path folder = workFolder != null ? workFolder : requireNonNull(absolute.getParent());
        if (!folder.getFileSystem().equals(FileSystems.getDefault()) || !Files.isDirectory(folder)) {
            throw new IOException(
                    "it needs a work folder that exists on the default file system. Name one with workIn(...).");
        }
        return new PartFiles(absolute, folder);
    }

    Path ledger() {
        return workFolder.resolve("." + pattern.getFileName() + ".parts");
    }

    Path working(long part) {
        return workFolder.resolve(hiddenName(part));
    }

    void checkFree(long part) throws IOException {
        if (Files.exists(visible(part))) {
            throw new IOException(
                    "%s is in the way. Move the old files away, or give another name.".formatted(visible(part)));
        }
    }

    void stage(long part) throws IOException {
        checkFree(part);
        Path staged = pattern.resolveSibling(hiddenName(part));
        if (!Files.exists(staged) || !Files.isSameFile(working(part), staged)) {
            Files.copy(working(part), staged, StandardCopyOption.REPLACE_EXISTING);
            force(staged, StandardOpenOption.WRITE);
            force(requireNonNull(pattern.getParent()), StandardOpenOption.READ);
        }
    }

    /** May be repeated: the staged file is gone once it has been published, whatever readers have done since. */
    void publish(long part) throws IOException {
        Path staged = pattern.resolveSibling(hiddenName(part));
        if (Files.exists(staged)) {
            checkFree(part);
            try {
                Files.move(staged, visible(part), StandardCopyOption.ATOMIC_MOVE);
            } catch (AtomicMoveNotSupportedException e) {
                Files.move(staged, visible(part));
            }
            force(requireNonNull(pattern.getParent()), StandardOpenOption.READ);
        }
        discard(part);
    }

    /** The side file goes last, since a file with rows and no side file could never be resumed. */
    void discard(long part) throws IOException {
        Files.deleteIfExists(working(part));
        Files.deleteIfExists(LockedFiles.sideOf(working(part)));
    }

    private Path visible(long part) {
        String name = String.valueOf(pattern.getFileName());
        int dot = name.indexOf('.', 1) < 0 ? name.length() : name.indexOf('.', 1);
        return pattern.resolveSibling(
                String.format(Locale.ROOT, "%s-%010d%s", name.substring(0, dot), part, name.substring(dot)));
    }

    private String hiddenName(long part) {
        return "." + visible(part).getFileName() + ".part";
    }

    /** Another provider is trusted to keep what it has taken. */
    private static void force(Path path, StandardOpenOption access) throws IOException {
        if (path.getFileSystem().equals(FileSystems.getDefault())) {
            try (FileChannel channel = FileChannel.open(path, access)) {
                channel.force(true);
            } catch (AccessDeniedException e) {
                // Windows cannot open a folder, and keeps its entries safe by itself.
            }
        }
    }
}
