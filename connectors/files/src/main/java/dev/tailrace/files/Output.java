package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file or a stream to write, and its name in messages. */
sealed interface Output {
    String name();

    /** Finds the likely reasons for which {@link #open} would fail, and changes nothing. */
    void check() throws IOException;

    OutputStream open() throws IOException;

    /** Whether the stream from {@link #open} is the opener's to close. */
    boolean owned();

    record OfPath(Path path) implements Output {
        @Override
        public String name() {
            return path.toString();
        }

        @Override
        public void check() throws IOException {
            if (Files.isDirectory(path)) {
                throw new IOException("it is a folder. Name a file.");
            }
            if (!Files.isDirectory(requireNonNull(path.toAbsolutePath().getParent()))) {
                throw new IOException("its folder does not exist. Create that first.");
            }
        }

        @Override
        public OutputStream open() throws IOException {
            try {
                return Files.newOutputStream(path);
            } catch (AccessDeniedException e) {
                throw new IOException("permission is denied.", e);
            }
        }

        @Override
        public boolean owned() {
            return true;
        }
    }

    record OfStream(OutputStream stream, String name) implements Output {
        @Override
        public void check() {}

        @Override
        public OutputStream open() {
            return stream;
        }

        @Override
        public boolean owned() {
            return false;
        }
    }
}
