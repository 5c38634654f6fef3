package dev.tailrace.core.internal.recovery;

import dev.tailrace.core.internal.storage.DamagedLogException;
import dev.tailrace.core.internal.storage.RecordReader;
import dev.tailrace.core.internal.storage.Storage;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Reads checkpoints, and throws {@link DamagedLogException} unless they are whole. */
final class CheckpointReader {
    /** Takes one page, from the start of the array, for the table at this place in the manifest. */
    interface PageHandler {
        void accept(int table, long[] page);
    }

    private interface RecordHandler {
        void accept(RecordReader page);
    }

    private CheckpointReader() {}

    static Manifest manifest(Storage storage, long id) throws IOException {
        try (RecordReader in = Logs.CHECKPOINT.read(storage, id)) {
            return manifest(in, id);
        }
    }

    /** Gives the handler every live page of a checkpoint, from whichever file holds it. */
    static void readPages(Storage storage, Manifest manifest, PageHandler handler) throws IOException {
        Set<Long> present = Logs.CHECKPOINT.in(storage);
        long[] pages = {0};
        for (long file : manifest.files()) {
            if (!present.contains(file)) {
                throw new DamagedLogException(
                        Logs.CHECKPOINT.name(file) + ", which holds some of its pages, is missing");
            }
            readFile(storage, Logs.CHECKPOINT, file, manifest.run(), page -> {
                int table = (int) (page.number() >>> 32);
                int number = (int) page.number();
                List<Long> writtenIn = manifest.tables().get(table).writtenIn();
                if (number < writtenIn.size() && writtenIn.get(number) == file) {
                    pages[0]++;
                    handler.accept(table, page.words());
                }
            });
        }
        if (pages[0] != manifest.livePages()) {
            throw new DamagedLogException(
                    "only %d of its %d pages were found".formatted(pages[0], manifest.livePages()));
        }
    }

    /** Checks one file from end to end, and returns its size. */
    static long verify(Storage storage, Logs kind, Manifest manifest) throws IOException {
        return readFile(storage, kind, manifest.id(), manifest.run(), page -> {});
    }

    private static long readFile(Storage storage, Logs kind, long id, long run, RecordHandler handler)
            throws IOException {
        try (RecordReader in = kind.read(storage, id)) {
            if (manifest(in, id).run() != run) {
                throw new DamagedLogException(kind.name(id) + " is from another run of the job");
            }
            for (long pages = 0; in.next() && in.damaged() == 0; pages++) {
                if (in.type() == Logs.PAGE) {
                    handler.accept(in);
                } else if (in.type() == Logs.END && in.number() == pages) {
                    return in.bytes();
                }
            }
            throw broken(in, id);
        }
    }

    private static Manifest manifest(RecordReader in, long id) throws IOException {
        if (!in.next() || in.damaged() > 0 || in.type() != Logs.MANIFEST || in.number() != id) {
            throw broken(in, id);
        }
        return Manifest.read(in);
    }

    private static DamagedLogException broken(RecordReader in, long id) {
        return new DamagedLogException(
                Logs.CHECKPOINT.name(id) + (in.damaged() > 0 ? " has a wrong checksum" : " is cut short"));
    }
}
