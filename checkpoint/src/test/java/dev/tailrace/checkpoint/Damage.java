package dev.tailrace.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Spoils the files that a test has made. */
final class Damage {
    private Damage() {}

    /** Where the text last stands in the file's first megabytes. */
    static long find(Path file, String text) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            int at = new String(in.readNBytes(2 << 20), StandardCharsets.ISO_8859_1).lastIndexOf(text);
            assertThat(at).as("the place of %s in %s", text, file).isNotNegative();
            return at;
        }
    }

    static void zero(Path file, long at, int count) throws IOException {
        try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
            open.seek(at);
            open.write(new byte[count]);
        }
    }

    static void flip(Path file, long at) throws IOException {
        try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
            open.seek(at);
            int old = open.read();
            open.seek(at);
            open.write(old ^ 1);
        }
    }

    static void cut(Path file, long size) throws IOException {
        try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
            open.setLength(size);
        }
    }
}
