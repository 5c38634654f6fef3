package dev.tailrace.sql.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.io.Split;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Sinks;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Adds a {@link ComputedTime} to each row of a source. The expression runs in an inline job of its own, with no thread. */
final class TimedSource implements Source {
    private final Source source;
    private final ComputedTime time;
    private final List<String> key;
    private @Nullable Context inner;

    TimedSource(Source source, ComputedTime time, List<String> key) {
        this.source = source;
        this.time = time;
        this.key = key;
    }

    @Override
    public boolean bounded() {
        return source.bounded();
    }

    @Override
    public boolean blocking() {
        return source.blocking();
    }

    @Override
    public void open(SourceContext context) throws Exception {
        inner = new Context(
                context,
                time.pipeline()
                        .start(JobOptions.builder()
                                .inline()
                                .maxRowBytes(Context.MOST_ROW_BYTES)
                                .sink(ComputedTime.TIME, Sinks.reply())
                                .build()));
        source.open(inner);
    }

    @Override
    public Progress poll(SourceContext context) throws Exception {
        Context mine = requireNonNull(inner);
        try {
            return source.poll(mine);
        } finally {
            mine.release();
        }
    }

    @Override
    public void close() throws Exception {
        try {
            source.close();
        } finally {
            if (inner != null && !inner.computer.isDone()) {
                inner.computer.close();
            }
        }
    }

    /** A split that takes rows with no time, and passes them on with it. */
    private class Timed implements Split {
        private final Split target;

        Timed(Split target) {
            this.target = target;
        }

        @Override
        public void emit(RowBuilder row) {
            requireNonNull(inner).emit(row, target);
        }

        @Override
        public void delete(RowBuilder row) {
            requireNonNull(inner).delete(row, target);
        }

        @Override
        public void update(RowBuilder before, RowBuilder after) {
            throw new IllegalArgumentException(
                    "A table of SQL is no changelog. Emit the new row under its primary key.");
        }

        @Override
        public void watermark(long epochNanos) {
            target.watermark(epochNanos);
        }

        @Override
        public void heartbeat(long epochNanos) {
            target.heartbeat(epochNanos);
        }

        @Override
        public void idle() {
            target.idle();
        }

        @Override
        public void caughtUp(boolean caughtUp) {
            target.caughtUp(caughtUp);
        }

        @Override
        public void end() {
            target.end();
        }
    }

    /** The job as the wrapped source sees it. */
    private final class Context extends Timed implements SourceContext {
        /** The real job applies the limit, and makes a longer row a bad record. */
        static final int MOST_ROW_BYTES = 32 << 20;

        private final SourceContext job;
        private final Job computer;
        private final Publisher calls;
        private final RowBuilder read = time.stored().newRow();
        private final Field[] from = time.stored().fields().toArray(Field[]::new);
        private final Field[] to = time.schema().fields().toArray(Field[]::new);
        private final int[] keyIndexes =
                key.stream().mapToInt(time.stored().names()::indexOf).toArray();
        private final Map<String, Split> splits = new HashMap<>();
        private boolean owned;

        Context(SourceContext job, Job computer) {
            super(job);
            this.job = job;
            this.computer = computer;
            calls = computer.publisher(ComputedTime.ROWS);
        }

        void emit(RowBuilder row, Split split) {
            RowBuilder timed = job.newRow();
            for (int i = 0; i < from.length; i++) {
                timed.set(to[i], row, from[i]);
            }
            owned = true;
            Row result = calls.call(row);
            Field value = result.schema().fields().get(0);
            if (result.isNull(value)) {
                rejectTimeless(timed);
            } else {
                split.emit(timed.set(to[from.length], result, value));
            }
        }

        void delete(RowBuilder row, Split split) {
            RowBuilder timed = job.newRow();
            for (int index : keyIndexes) {
                timed.set(to[index], row, from[index]);
            }
            row.clear();
            split.delete(timed);
        }

        /** The next poll, or the close, may come from another thread. */
        void release() {
            if (owned && !computer.isDone()) {
                computer.release();
            }
            owned = false;
        }

        private void rejectTimeless(Row row) {
            String values = IntStream.range(0, from.length)
                    .mapToObj(i -> to[i].name() + "=" + row.getObject(to[i]))
                    .collect(Collectors.joining(", ", "{", "}"));
            job.reject(
                    "table %s, row %.200s".formatted(job.input(), values),
                    "The time column '%s' is NULL. Give it a value with COALESCE.".formatted(to[from.length].name()),
                    values.getBytes(UTF_8));
        }

        @Override
        public String input() {
            return job.input();
        }

        @Override
        public Schema schema() {
            return time.stored();
        }

        @Override
        public int maxRowBytes() {
            return job.maxRowBytes();
        }

        @Override
        public RowBuilder newRow() {
            return read.clear();
        }

        @Override
        public Split split(String name) {
            Split known = splits.get(name);
            return known != null ? known : splits.computeIfAbsent(name, added -> new Timed(job.split(added)));
        }

        @Override
        public RowBuilder position(Schema schema) {
            return job.position(schema);
        }

        @Override
        public void reject(String where, String reason, byte[] bytes) {
            job.reject(where, reason, bytes);
        }
    }
}
