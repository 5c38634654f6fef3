package dev.tailrace.files;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.zip.ZipException;

/** A file or a stream to read, and its name in messages. */
sealed interface Input {
    String name();

    /** Whether it can be opened again, and never makes a reader wait for a writer. */
    boolean isRegularFile();

    InputStream open() throws IOException;

    /** A failure to read it, in words that give the cure. */
    default IOException cannotRead(IOException cause) {
        String reason = cause.getMessage();
        if (cause instanceof EOFException || cause instanceof ZipException) {
            reason = "its gzip data is cut short or damaged. Fetch the file again.";
        } else if (cause instanceof CharacterCodingException) {
            reason = "it has bytes that are not valid in its encoding. Check charset(...).";
        }
        return new IOException("Cannot read %s: %s".formatted(name(), reason != null ? reason : cause), cause);
    }

    record OfPath(Path path) implements Input {
        @Override
        public String name() {
            return path.toString();
        }

        @Override
        public boolean isRegularFile() {
            return Files.isRegularFile(path);
        }

        /** Unlike {@code Files.newInputStream}, a channel lets an interrupt end a read that waits on a pipe. */
        @Override
        public InputStream open() throws IOException {
            try {
                return Channels.newInputStream(Files.newByteChannel(path));
            } catch (NoSuchFileException e) {
                throw new IOException("there is no such file.", e);
            } catch (AccessDeniedException e) {
                throw new IOException("permission is denied.", e);
            }
        }
    }

    record OfStream(InputStream stream, String name) implements Input {
        @Override
        public boolean isRegularFile() {
            return false;
        }

        @Override
        public InputStream open() {
            return stream;
        }
    }

    /** Bytes that are still arriving. Each stream gives them from the start, and may throw {@link Starved}. */
    record OfLive(String name, boolean isRegularFile, Supplier<InputStream> streams) implements Input {
        @Override
        public InputStream open() {
            return streams.get();
        }
    }
}
