package dev.tailrace.checkpoint;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** What the storage asks of directories. */
final class Directories {
    private static final Set<String> NETWORK_TYPES = Set.of(
            "nfs",
            "nfs4",
            "cifs",
            "smb3",
            "smbfs",
            "afpfs",
            "afs",
            "webdav",
            "davfs",
            "ceph",
            "glusterfs",
            "lustre",
            "gpfs",
            "beegfs",
            "sshfs",
            "s3fs",
            "gcsfuse",
            "rclone",
            "juicefs");

    private Directories() {}

    /** Mapped files and locks are only coherent on one host. */
    static void checkLocal(Path directory) throws IOException {
        if (!directory.getFileSystem().equals(FileSystems.getDefault())) {
            throw notLocal(directory, directory.getFileSystem().provider().getScheme());
        }
        Path existing = directory.toAbsolutePath();
        while (existing.getParent() != null && Files.notExists(existing)) {
            existing = existing.getParent();
        }
        checkType(directory, typeOf(existing));
    }

    static void checkType(Path directory, String type) throws IOException {
        if (NETWORK_TYPES.contains(type.toLowerCase(Locale.ROOT).replace("fuse.", ""))) {
            throw notLocal(directory, type);
        }
    }

    /** Makes a directory and its parents so that they survive a loss of power. */
    static void create(Path directory) throws IOException {
        Path parent = directory.toAbsolutePath().getParent();
        if (parent == null || Files.isDirectory(directory)) {
            return;
        }
        if (Files.exists(directory) && !Files.isDirectory(directory)) {
            throw new IOException(directory + " is a file. Give a directory");
        }
        create(parent);
        Files.createDirectories(directory);
        force(parent);
    }

    /** Puts the names in a directory on disk. Windows cannot open a directory, and journals its names itself. */
    static void force(Path directory) throws IOException {
        if (File.separatorChar == '/') {
            try (FileChannel channel = FileChannel.open(directory, StandardOpenOption.READ)) {
                channel.force(true);
            }
        }
    }

    static List<String> names(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.map(file -> String.valueOf(file.getFileName())).toList();
        }
    }

    /** Deletes a directory of files, if it is there. */
    static void delete(Path directory) throws IOException {
        if (Files.isDirectory(directory)) {
            for (String name : names(directory)) {
                Files.delete(directory.resolve(name));
            }
            Files.delete(directory);
        }
    }

    private static String typeOf(Path existing) {
        try {
            return Files.getFileStore(existing).type();
        } catch (IOException e) {
            return "unknown"; // Some containers hide their mount table.
        }
    }

    private static IOException notLocal(Path directory, String type) {
        return new IOException(
                "%s is not on a local disk (%s), so its files cannot be mapped safely. Use a local directory, and copyTo(...) for copies of checkpoints"
                        .formatted(directory, type));
    }
}
