package dev.tailrace.core.internal.storage;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;

/**
 * Logs as ordinary files of excerpts, each after its length. It holds copies of checkpoints on any file system, so it
 * asks only what an object store can give: whole files written once, read in order, listed and deleted.
 */
public final class PlainStorage implements Storage {
    private static final String SUFFIX = ".log";

    private final Path folder;

    public PlainStorage(Path folder) {
        this.folder = folder;
    }

    @Override
    public List<String> list() throws IOException {
        if (Files.notExists(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .filter(name -> name.endsWith(SUFFIX))
                    .map(name -> name.substring(0, name.length() - SUFFIX.length()))
                    .toList();
        }
    }

    @Override
    public LogWriter create(String name) throws IOException {
        Files.createDirectories(folder);
        DataOutputStream out =
                new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file(name)), 1 << 16));
        return new LogWriter() {
            @Override
            public void append(byte[] bytes, int length) throws IOException {
                out.writeInt(Integer.reverseBytes(length));
                out.write(bytes, 0, length);
            }

            @Override
            public void force() throws IOException {
                out.flush();
                PlainStorage.this.force(name);
            }

            @Override
            public void close() throws IOException {
                out.close();
            }
        };
    }

    @Override
    public LogReader open(String name) throws IOException {
        DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file(name)), 1 << 16));
        return new LogReader() {
            @Override
            public int read(byte[] into) throws IOException {
                try {
                    int length = Integer.reverseBytes(in.readInt());
                    if (length < 0 || length > into.length) {
                        throw new DamagedLogException(name + " has an excerpt of an impossible length");
                    }
                    in.readFully(into, 0, length);
                    return length;
                } catch (EOFException e) {
                    return -1;
                }
            }

            @Override
            public void close() throws IOException {
                in.close();
            }
        };
    }

    /** Other providers have stored a file once it is closed, and many offer no channel. */
    @Override
    public void force(String name) throws IOException {
        if (folder.getFileSystem().provider().getScheme().equals("file")) {
            try (FileChannel channel = FileChannel.open(file(name), StandardOpenOption.WRITE)) {
                channel.force(true);
            }
        }
    }

    @Override
    public void rename(String from, String to) throws IOException {
        Files.move(file(from), file(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(String name) throws IOException {
        Files.deleteIfExists(file(name));
    }

    @Override
    public void close() {}

    @Override
    public String toString() {
        return folder.toString();
    }

    private Path file(String name) {
        return folder.resolve(name + SUFFIX);
    }
}
