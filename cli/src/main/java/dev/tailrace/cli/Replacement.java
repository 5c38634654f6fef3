package dev.tailrace.cli;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;
import java.util.UUID;

/** A file written beside its target and renamed over it, so that a failed run leaves the old one as it was. */
final class Replacement implements Closeable {
    private final Path target;
    private final Path draft;
    private final FileChannel channel;

    Replacement(Path file) throws IOException {
        boolean exists = Files.exists(file);
        // Renaming over a link would replace the link, and leave the file that it names stale.
        target = exists ? file.toRealPath() : file.toAbsolutePath();
        draft = target.resolveSibling(".tailrace-" + UUID.randomUUID() + ".part");
        draft.toFile().deleteOnExit();
        channel = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        PosixFileAttributeView permissions = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
        if (exists && permissions != null) {
            permissions.setPermissions(Files.getPosixFilePermissions(target));
        }
    }

    /** Not so for a device, a pipe, a file in a read-only folder, or one that a name like /dev/stdout leads to. */
    static boolean isPossible(Path file) throws IOException {
        if (!Files.exists(file)) {
            return !Files.isSymbolicLink(file);
        }
        Path folder = requireNonNull(file.toAbsolutePath().normalize().getParent());
        return Files.isRegularFile(file)
                && !List.of(Path.of("/dev"), Path.of("/dev/fd")).contains(folder)
                && Files.isWritable(requireNonNull(file.toRealPath().getParent()));
    }

    OutputStream stream() {
        return Channels.newOutputStream(channel);
    }

    void commit() throws IOException {
        try {
            // Some file systems admit only here that they are full.
            channel.force(false);
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new IOException("Cannot write %s: %s".formatted(target, e.getMessage()), e);
        }
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            Files.deleteIfExists(draft);
        }
    }
}
