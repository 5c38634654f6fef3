package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Finds a file that was being followed, under its own name or one that rotation has given it. */
final class RotatedFiles {
    private RotatedFiles() {}

    /** The file itself if it is still there, or else a copy of it, or else null. */
    static @Nullable FollowedFile find(Path path, String identity, long mark, int checksum) throws IOException {
        FollowedFile itself = search(path, identity, mark, checksum);
        return itself != null || mark == 0 ? itself : search(path, null, mark, checksum);
    }

    private static @Nullable FollowedFile search(Path path, @Nullable String identity, long mark, int checksum)
            throws IOException {
        FollowedFile found = tryFile(path, identity, mark, checksum);
        if (found != null) {
            return found;
        }
        String name = String.valueOf(path.getFileName());
        String stem = name.indexOf('.', 1) < 0 ? name : name.substring(0, name.indexOf('.', 1));
        try (DirectoryStream<Path> siblings = Files.newDirectoryStream(
                requireNonNull(path.toAbsolutePath().getParent()),
                file -> String.valueOf(file.getFileName()).startsWith(stem) && Files.isReadable(file))) {
            for (Iterator<Path> each = siblings.iterator(); found == null && each.hasNext(); ) {
                Path sibling = each.next();
                // A header alone is no proof that a file is a copy, so that needs the whole name too.
                if (identity != null || String.valueOf(sibling.getFileName()).startsWith(name)) {
                    found = tryFile(sibling, identity, mark, checksum);
                }
            }
        }
        return found;
    }

    private static @Nullable FollowedFile tryFile(Path path, @Nullable String identity, long mark, int checksum)
            throws IOException {
        FollowedFile file = Files.isRegularFile(path) ? FollowedFile.open(path) : null;
        if (file == null || ((identity == null || identity.equals(file.identity())) && file.adopt(mark, checksum))) {
            return file;
        }
        file.close();
        return null;
    }
}
