package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * When a sink ends one file and starts the next: at whichever limit comes first, and never inside a change of an updating
 * stream. A file also ends when its job stops. Immutable.
 */
public final class Rollover {
    static final long NO_LIMIT = Long.MAX_VALUE;

    final long rows;
    final long bytes;
    final long periodNanos;
    final long ageNanos;
    final @Nullable Path workFolder;

    private Rollover(Builder builder) {
        rows = builder.rows;
        bytes = builder.bytes;
        periodNanos = builder.periodNanos;
        ageNanos = builder.ageNanos;
        workFolder = builder.workFolder;
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Collects limits. One thread at a time. */
    public static final class Builder {
        private long rows = NO_LIMIT;
        private long bytes = NO_LIMIT;
        private long periodNanos = NO_LIMIT;
        private long ageNanos = NO_LIMIT;
        private @Nullable Path workFolder;

        private Builder() {}

        /** Ends a file with the row that brings it to this many. */
        public Builder rows(long count) {
            rows = positive(count, "number of rows");
            return this;
        }

        /** Ends a file with the row that brings its rows to this size, before any compression. */
        public Builder bytes(long count) {
            bytes = positive(count, "number of bytes");
            return this;
        }

        /** Ends a file before the first row of a later period of event time. Periods count from the epoch. */
        public Builder eventTime(Duration period) {
            periodNanos = positive(Alarm.nanos(period, "period"), "period");
            return this;
        }

        /** Ends a file this long after its first row, even if no more come. An inline job must be polled for that. */
        public Builder age(Duration time) {
            ageNanos = positive(Alarm.nanos(time, "age"), "age");
            return this;
        }

        /**
         * Keeps the unfinished file and the sink's records in this folder, which must outlive a crash. It is needed where
         * the files go to another file system than the default one. Give each sink its own.
         */
        public Builder workIn(Path folder) {
            workFolder = requireNonNull(folder);
            return this;
        }

        public Rollover build() {
            if (LongStream.of(rows, bytes, periodNanos, ageNanos).allMatch(limit -> limit == NO_LIMIT)) {
                throw new IllegalArgumentException("Rolling files need a limit. Give rows, bytes, eventTime or age.");
            }
            return new Rollover(this);
        }

        private static long positive(long value, String what) {
            if (value < 1) {
                throw new IllegalArgumentException("The %s is %d. Give more than zero.".formatted(what, value));
            }
            return value;
        }
    }
}
