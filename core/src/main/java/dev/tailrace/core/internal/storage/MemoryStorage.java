package dev.tailrace.core.internal.storage;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Logs on the heap. Unlike other storage it is for one thread. */
public final class MemoryStorage implements Storage {
    private final Map<String, List<byte[]>> logs = new HashMap<>();

    @Override
    public List<String> list() {
        return List.copyOf(logs.keySet());
    }

    @Override
    public LogWriter create(String name) {
        List<byte[]> excerpts = new ArrayList<>();
        logs.put(name, excerpts);
        return new LogWriter() {
            @Override
            public void append(byte[] bytes, int length) {
                excerpts.add(Arrays.copyOf(bytes, length));
            }

            @Override
            public void force() {}

            @Override
            public void close() {}
        };
    }

    @Override
    public LogReader open(String name) {
        Iterator<byte[]> excerpts = requireNonNull(logs.get(name)).iterator();
        return new LogReader() {
            @Override
            public int read(byte[] into) {
                if (!excerpts.hasNext()) {
                    return -1;
                }
                byte[] excerpt = excerpts.next();
                System.arraycopy(excerpt, 0, into, 0, excerpt.length);
                return excerpt.length;
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void force(String name) {}

    @Override
    public void rename(String from, String to) {
        logs.put(to, requireNonNull(logs.remove(from)));
    }

    @Override
    public void delete(String name) {
        logs.remove(name);
    }

    @Override
    public void close() {}

    @Override
    public String toString() {
        return "memory";
    }
}
