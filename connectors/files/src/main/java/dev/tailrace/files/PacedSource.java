package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.io.Split;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Plays a bounded source at the pace of its event times. The first row of a run goes at once, and each later one when as
 * much time has passed as lies between the two, divided by the speed. Rows keep their order, and a job that has fallen
 * behind catches up.
 *
 * <p>Delivery: that of the source it wraps. The saved position never passes a row that is still waiting.
 *
 * <p>Threading: an instance serves one job.
 */
public final class PacedSource implements Source {
    private final Source source;
    private final String timeColumn;
    private final double speed;
    private final LongSupplier clock;
    private @Nullable Holding holding;
    private boolean ended;
    private long firstTime = HeldCalls.UNTIMED;
    private long startedAt;

    PacedSource(Source source, String timeColumn, double speed, LongSupplier clock) {
        if (!source.bounded()) {
            throw new IllegalArgumentException(
                    "A live source has a pace of its own. Give a bounded one, such as a file.");
        }
        if (!Double.isFinite(speed) || speed <= 0) {
            throw new IllegalArgumentException(
                    "The speed is %s. Give a number above zero; 1 is real time.".formatted(speed));
        }
        this.source = source;
        this.timeColumn = requireNonNull(timeColumn);
        this.speed = speed;
        this.clock = clock;
    }

    /**
     * Paces a source by one of its timestamp columns.
     *
     * @param speed 1 for real time, 60 for a minute in each second
     */
    public static PacedSource of(Source source, String timeColumn, double speed) {
        return new PacedSource(source, timeColumn, speed, System::nanoTime);
    }

    @Override
    public boolean bounded() {
        return true;
    }

    @Override
    public boolean blocking() {
        return source.blocking();
    }

    @Override
    public void open(SourceContext context) throws Exception {
        holding = new Holding(context, new HeldCalls(context.schema(), timeColumn));
        source.open(holding);
        holding.savePosition();
    }

    @Override
    public Progress poll(SourceContext context) throws Exception {
        Holding inner = requireNonNull(holding);
        HeldCalls calls = inner.calls;
        Progress progress = Progress.NOTHING;
        if (calls.isEmpty()) {
            progress = source.poll(inner);
            ended = progress == Progress.ENDED;
        }
        long now = clock.getAsLong();
        while (!calls.isEmpty() && isDue(calls.nextTime(), now)) {
            calls.releaseNext();
            progress = Progress.EMITTED;
        }
        if (!calls.isEmpty()) {
            return progress == Progress.NOTHING ? progress : Progress.EMITTED;
        }
        inner.savePosition();
        return ended ? Progress.ENDED : progress;
    }

    @Override
    public void close() throws Exception {
        if (holding != null) {
            source.close();
        }
    }

    private boolean isDue(long time, long now) {
        if (firstTime == HeldCalls.UNTIMED) {
            firstTime = time;
            startedAt = now;
        }
        // The difference of two times can pass 2^63, and then wraps.
        return time <= firstTime
                || (time - firstTime > 0 && (double) (time - firstTime) <= (double) (now - startedAt) * speed);
    }

    private static final class Holding extends InnerContext {
        private final HeldCalls calls;
        private final Map<String, Split> splits = new HashMap<>();
        private @Nullable RowBuilder saved;
        private @Nullable RowBuilder ahead;

        Holding(SourceContext outer, HeldCalls calls) {
            super(outer, calls.before(outer));
            this.calls = calls;
        }

        @Override
        public Split split(String name) {
            Split split = splits.get(name);
            if (split == null) {
                split = calls.before(outer.split(name));
                splits.put(name, split);
            }
            return split;
        }

        @Override
        public void reject(String where, String reason, byte[] bytes) {
            byte[] kept = bytes.clone();
            calls.hold(() -> outer.reject(where, reason, kept));
        }

        @Override
        public RowBuilder position(Schema schema) {
            saved = outer.position(schema);
            ahead = schema.newRow();
            copy(saved, ahead);
            return ahead;
        }

        void savePosition() {
            if (saved != null && ahead != null) {
                copy(ahead, saved);
            }
        }

        private static void copy(Row from, RowBuilder to) {
            List<Field> fields = from.schema().fields();
            for (int i = 0; i < fields.size(); i++) {
                to.set(fields.get(i), from, fields.get(i));
            }
        }
    }
}
