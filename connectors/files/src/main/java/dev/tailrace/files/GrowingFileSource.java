package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.row.Int32Field;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Follows a file as it is written, from its first line, by the rules in {@code docs/live-sources.md}. It waits for a file
 * that is not there yet, and for the end of a line. It goes on to the new file after a rotation or a truncation.
 *
 * <p>Delivery: each line enters a job with checkpoints <b>exactly once</b>, as long as the file is only appended to, or is
 * rotated within its folder at most once while it is behind or stopped. A file that a restart cannot find is a bad record.
 *
 * <p>Threading: an instance serves one job.
 */
public final class GrowingFileSource implements Source {
    private final Path path;
    private final Content content;
    private final long checkNanos;
    private @Nullable Following following;

    private GrowingFileSource(Builder builder) {
        path = builder.path;
        content = builder.content;
        checkNanos = builder.checkNanos;
    }

    public static Builder builder(Path file, Content content) {
        return new Builder(file, content);
    }

    @Override
    public boolean blocking() {
        return true;
    }

    @Override
    public void open(SourceContext context) throws Exception {
        if (following != null) {
            throw new IllegalStateException(
                    "The source of %s has already served a job. Make a new one for each.".formatted(path));
        }
        Path folder = path.toAbsolutePath().getParent();
        if (folder == null || !Files.isDirectory(folder)) {
            throw new IOException("Cannot follow %s: its folder does not exist. Create that first.".formatted(path));
        }
        following = new Following(new Parts(content, context, path.toString()));
    }

    @Override
    public Progress poll(SourceContext context) throws Exception {
        return requireNonNull(following).poll();
    }

    @Override
    public void close() throws Exception {
        if (following != null) {
            following.letGo();
        }
    }

    private final class Following {
        private final Parts parts;
        private final RowBuilder position;
        private final StringField identity;
        private final Int64Field mark;
        private final Int32Field checksum;
        private final Alarm alarm = new Alarm();
        private @Nullable FollowedFile file;
        /** The size at which the file had too little for a reader to start on. */
        private long tooSmall;

        Following(Parts parts) {
            this.parts = parts;
            position = parts.declare(
                    Schema.builder().string("identity").int64("mark").int32("checksum"));
            identity = position.schema().stringField("identity");
            mark = position.schema().int64Field("mark");
            checksum = position.schema().int32Field("checksum");
        }

        Progress poll() throws Exception {
            if (!alarm.isDue()) {
                return Progress.NOTHING;
            }
            if (file == null) {
                return find() ? Progress.EMITTED : rest();
            }
            FollowedFile open = file;
            try {
                if (parts.isReading() || begin(open)) {
                    return read(open);
                }
            } catch (Starved e) {
                if (open.wasCut()) {
                    afterCut(open);
                    return Progress.EMITTED;
                }
            }
            if (!open.finishIfSucceededAt(path)) {
                return rest();
            }
            tooSmall = 0;
            if (open.size() == 0 && open.mark() == 0) {
                startAnew();
            }
            return Progress.EMITTED;
        }

        void letGo() throws Exception {
            FollowedFile open = file;
            file = null;
            tooSmall = 0;
            try (open) {
                parts.drop();
            }
        }

        private boolean begin(FollowedFile open) throws Exception {
            long size = open.size();
            if (size == tooSmall && size >= open.mark()) {
                return false;
            }
            tooSmall = size;
            parts.begin(open.input());
            return true;
        }

        private Progress read(FollowedFile open) throws Exception {
            Progress progress = parts.poll();
            if (progress == Progress.ENDED) {
                startAnew();
                return Progress.EMITTED;
            }
            parts.caughtUp(false);
            parts.saveIn(position.set(mark, open.mark()).set(checksum, open.checksum()));
            return progress;
        }

        /** Gives no row, so that the position names a file before any row comes from it. */
        private boolean find() throws Exception {
            if (position.get(identity).length() > 0) {
                file = findAgain();
                if (file == null) {
                    startAnew();
                    parts.reject(
                            path.toString(),
                            "it was cut or replaced while the job was stopped, so rows may be missing. Put the old file in its folder, or divert bad records to go on.",
                            new byte[0]);
                    return true;
                }
            } else {
                file = FollowedFile.open(path);
            }
            if (file != null) {
                position.set(identity, file.identity());
            }
            return file != null;
        }

        private @Nullable FollowedFile findAgain() throws IOException {
            FollowedFile found =
                    RotatedFiles.find(path, position.getString(identity), position.get(mark), position.get(checksum));
            return found == null && position.get(mark) == 0 ? FollowedFile.open(path) : found;
        }

        private void afterCut(FollowedFile open) throws Exception {
            byte[] half = open.unfinishedLine();
            letGo();
            file = findAgain();
            if (file != null) {
                position.set(identity, file.identity());
                return;
            }
            LoggerFactory.getLogger(GrowingFileSource.class)
                    .warn("{} was cut, and is read again from its start. Any rows not yet read are lost.", path);
            startAnew();
            if (half.length > 0) {
                parts.reject(path + ", last line", "the file was cut before this line had its end.", half);
            }
        }

        private void startAnew() throws Exception {
            letGo();
            parts.rewind();
            parts.saveIn(position.clear().set(identity, "").set(mark, 0).set(checksum, 0));
        }

        private Progress rest() {
            parts.caughtUp(true);
            alarm.setIn(checkNanos);
            return Progress.NOTHING;
        }
    }

    /** Collects options. One thread at a time. */
    public static final class Builder {
        private final Path path;
        private final Content content;
        private long checkNanos = Duration.ofMillis(10).toNanos();

        private Builder(Path path, Content content) {
            this.path = requireNonNull(path);
            this.content = requireNonNull(content);
        }

        /** How long it leaves the file alone after finding nothing new: 10 ms by default. */
        public Builder checkEvery(Duration interval) {
            checkNanos = Alarm.nanos(interval, "interval");
            return this;
        }

        /** Nothing is opened until a job starts. */
        public GrowingFileSource build() {
            return new GrowingFileSource(this);
        }
    }
}
