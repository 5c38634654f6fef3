package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Says which files of a folder are ready to be read. Immutable. */
record Inbox(Path folder, String glob, Duration settle) {
    private static final int MOST_NAMES = 1000;
    private static final List<String> UNFINISHED =
            List.of(".tmp", ".part", ".partial", ".filepart", ".crdownload", ".commit", "~");

    /** The first of the new ones, by name. */
    NavigableSet<String> list(ReadNames read) throws IOException {
        NavigableSet<String> ready = new TreeSet<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            PathMatcher wanted = folder.getFileSystem().getPathMatcher("glob:" + glob);
            for (Path file : files) {
                Path name = requireNonNull(file.getFileName());
                if (read.see(name.toString()) && wanted.matches(name) && isReady(file, name.toString())) {
                    ready.add(name.toString());
                }
                if (ready.size() > MOST_NAMES) {
                    ready.pollLast();
                }
            }
        }
        read.endListing();
        return ready;
    }

    private boolean isReady(Path file, String name) throws IOException {
        if (name.startsWith(".")
                || name.startsWith("_")
                || name.startsWith("~$")
                || UNFINISHED.stream().anyMatch(name.toLowerCase(Locale.ROOT)::endsWith)) {
            return false;
        }
        try {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            boolean settled = settle.isZero()
                    || now.lastModifiedTime().toInstant().plus(settle).isBefore(Instant.now());
            return now.isRegularFile() && now.size() > 0 && settled && !Files.isHidden(file);
        } catch (NoSuchFileException e) {
            return false;
        }
    }
}
