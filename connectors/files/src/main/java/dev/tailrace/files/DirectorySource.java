package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.row.BytesField;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Reads each file that is in a folder or comes into it, gzipped or not, by the rules in {@code docs/live-sources.md}.
 * Files that are ready together are read in the order of their names. It changes nothing in the folder.
 *
 * <p>Delivery: each record enters a job with checkpoints <b>exactly once</b>, as long as no file changes once it is
 * ready. A file is known by its name for as long as it is there, and up to 10,000 that were read may be there at once.
 *
 * <p>Threading: an instance serves one job.
 */
public final class DirectorySource implements Source {
    private static final int MOST_FILES = 10_000;
    /** The names go into the journal after each poll, so with more of them a poll reads more. */
    private static final int NAMES_PER_EXTRA_READ = 256;

    private final Inbox inbox;
    private final Content content;
    private final long checkNanos;
    private @Nullable Watching watching;

    private DirectorySource(Builder builder) {
        inbox = new Inbox(builder.folder, builder.glob, builder.settle);
        content = builder.content;
        checkNanos = builder.checkNanos;
    }

    public static Builder builder(Path folder, Content content) {
        return new Builder(folder, content);
    }

    @Override
    public boolean blocking() {
        return true;
    }

    @Override
    public void open(SourceContext context) throws Exception {
        if (watching != null) {
            throw new IllegalStateException(
                    "The source of %s has already served a job. Make a new one for each.".formatted(inbox.folder()));
        }
        if (!Files.isDirectory(inbox.folder())) {
            throw new IOException(
                    "Cannot watch %s: there is no such folder. Create it first.".formatted(inbox.folder()));
        }
        watching = new Watching(new Parts(content, context, inbox.folder().toString()));
    }

    @Override
    public Progress poll(SourceContext context) throws Exception {
        return requireNonNull(watching).poll();
    }

    @Override
    public void close() throws Exception {
        if (watching != null) {
            watching.parts.drop();
        }
    }

    private final class Watching {
        private final Parts parts;
        private final RowBuilder position;
        private final StringField current;
        private final Int64Field size;
        private final BytesField names;
        private final ReadNames read;
        private final Alarm alarm = new Alarm();
        private NavigableSet<String> ready = new TreeSet<>();

        Watching(Parts parts) throws Exception {
            this.parts = parts;
            position =
                    parts.declare(Schema.builder().string("file").int64("size").bytes("read"));
            current = position.schema().stringField("file");
            size = position.schema().int64Field("size");
            names = position.schema().bytesField("read");
            read = new ReadNames(position.getBytes(names));
        }

        Progress poll() throws Exception {
            if (position.get(current).length() == 0) {
                return alarm.isDue() ? choose() : Progress.NOTHING;
            }
            parts.caughtUp(false);
            if (!parts.isReading()) {
                if (sizeOf(file()) != position.get(size)) {
                    return finish();
                }
                parts.begin(new Input.OfPath(file()));
            }
            Progress progress = Progress.EMITTED;
            for (int i = 0; i <= read.size() / NAMES_PER_EXTRA_READ && progress == Progress.EMITTED; i++) {
                progress = parts.poll();
            }
            parts.saveIn(position);
            return progress == Progress.ENDED ? finish() : progress;
        }

        /** Gives no row, so that the position names a file before any row comes from it. */
        private Progress choose() throws IOException {
            int most = Math.min(MOST_FILES, parts.maxRowBytes() / (2 * Long.BYTES));
            if (ready.isEmpty() || read.size() >= most) {
                ready = inbox.list(read);
                position.set(names, read.toBytes());
            }
            String name = ready.pollFirst();
            if (name == null) {
                parts.caughtUp(true);
                alarm.setIn(checkNanos);
                return Progress.NOTHING;
            }
            if (read.size() >= most) {
                throw new IOException(
                        "%s still has %d files that were read, and no more names can be kept. Move the old files away."
                                .formatted(inbox.folder(), read.size()));
            }
            position.set(current, name)
                    .set(size, Math.max(0, sizeOf(inbox.folder().resolve(name))));
            return Progress.EMITTED;
        }

        private Progress finish() throws Exception {
            parts.drop();
            if (sizeOf(file()) != position.get(size)) {
                parts.reject(
                        file().toString(),
                        "it was changed or removed before it had been read, so rows may be missing. Write files under a hidden name and then rename them; divert bad records to go on.",
                        new byte[0]);
            }
            read.add(position.getString(current));
            parts.rewind();
            parts.saveIn(position.set(current, "").set(size, 0).set(names, read.toBytes()));
            return Progress.EMITTED;
        }

        private Path file() {
            return inbox.folder().resolve(position.getString(current));
        }

        private static long sizeOf(Path file) throws IOException {
            return Files.exists(file) ? Files.size(file) : -1;
        }
    }

    /** Collects options. One thread at a time. */
    public static final class Builder {
        private final Path folder;
        private final Content content;
        private String glob = "*";
        private Duration settle = Duration.ofSeconds(2);
        private long checkNanos = Duration.ofMillis(500).toNanos();

        private Builder(Path folder, Content content) {
            this.folder = requireNonNull(folder);
            this.content = requireNonNull(content);
        }

        /** Reads only the files whose names fit a glob, such as {@code *.csv}. */
        public Builder matching(String glob) {
            folder.getFileSystem().getPathMatcher("glob:" + glob);
            this.glob = glob;
            return this;
        }

        /** How long ago a file must have last changed: 2 s by default. Give zero where files appear whole. */
        public Builder settleTime(Duration time) {
            settle = Duration.ofNanos(Alarm.nanos(time, "settle time"));
            return this;
        }

        /** How long it leaves the folder alone after finding nothing new: 500 ms by default. */
        public Builder checkEvery(Duration interval) {
            checkNanos = Alarm.nanos(interval, "interval");
            return this;
        }

        /** Nothing is opened until a job starts. */
        public DirectorySource build() {
            return new DirectorySource(this);
        }
    }
}
