package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.sum;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.job.RowBatch;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A stage with much state reads the rows that wait for it, to fetch their entries. Nothing but its speed may show that. */
class LookAheadTest {
    private static final int KEYS = 400_000;
    private static final int ROWS = 700_000;
    private static final Schema SCHEMA = Schema.builder()
            .timestamp("ts")
            .string("key")
            .int64("id")
            .int64("qty")
            .string("note")
            .build();
    private static final TimestampField TS = SCHEMA.timestampField("ts");
    private static final StringField KEY = SCHEMA.stringField("key");
    private static final Int64Field ID = SCHEMA.int64Field("id");
    private static final Int64Field QTY = SCHEMA.int64Field("qty");
    private static final StringField NOTE = SCHEMA.stringField("note");

    /** Rows of one slot, of several, and too long for the ring. */
    private static final String[] NOTES = {"", "n".repeat(100), "n".repeat(5_000)};

    enum Way {
        INLINE_BATCHES,
        SMALL_RING,
        SECOND_STAGE,
        SPILLING
    }

    private final Pipeline pipeline = Pipeline.named("ahead");
    private final long[] expected = new long[KEYS];

    @ParameterizedTest
    @EnumSource
    void largeStateGivesTheSameSumsAndRunsAFunctionOnceForEachRow(Way way, @TempDir Path folder) {
        AtomicLong calls = new AtomicLong();
        RowStream input = pipeline.input("in", SCHEMA, EventTime.of("ts"));
        GroupedStream keys = (way == Way.SECOND_STAGE ? input.onNewThread() : input)
                .filter(row -> calls.incrementAndGet() > 0)
                .groupBy("key");
        long[] running = lastOf(keys.aggregate(totals()));
        long[] tumbling = lastOf(keys.window(Windows.tumbling(ofSeconds(2))).aggregate(totals()));
        long[] sliding = lastOf(keys.window(Windows.sliding(ofSeconds(2), ofSeconds(1)))
                .aggregate(totals())
                .named("sliding"));

        try (Job job = pipeline.start(options(way, folder))) {
            publish(job.publisher("in"));
            job.finish();
        }

        assertThat(calls).hasValue(ROWS);
        assertThat(running).isEqualTo(expected);
        assertThat(tumbling).isEqualTo(expected);
        assertThat(sliding).isEqualTo(expected);
    }

    private static Aggregate[] totals() {
        return new Aggregate[] {Aggregates.max("id").as("id"), sum("qty").as("qty")};
    }

    private static JobOptions options(Way way, Path folder) {
        JobOptions.Builder options = JobOptions.builder();
        return (switch (way) {
                    case INLINE_BATCHES -> options.inline();
                    case SMALL_RING -> options.ringSlots(128);
                    case SECOND_STAGE -> options.ringSlots(256);
                    case SPILLING -> options.inline().stateBudget(128 << 20).spillTo(folder);
                })
                .build();
    }

    private static long[] lastOf(RowStream totals) {
        long[] last = new long[KEYS];
        Int64Field id = totals.schema().int64Field("id");
        Int64Field qty = totals.schema().int64Field("qty");
        totals.to(Sinks.updates((row, context) -> last[(int) row.get(id)] = row.get(qty)));
        return last;
    }

    private void publish(Publisher in) {
        Random random = new Random(1);
        RowBuilder row = in.newRow();
        RowBatch batch = in.newBatch();
        for (int i = 0; i < ROWS; i++) {
            int id = random.nextInt(KEYS);
            int qty = random.nextInt(1_000);
            expected[id] += qty;
            batch.add(row.set(TS, i)
                    .set(KEY, id % 10 == 0 ? "a long key " + id : "k" + id)
                    .set(ID, id)
                    .set(QTY, qty)
                    .set(NOTE, NOTES[random.nextInt(50) == 0 ? random.nextInt(NOTES.length) : 0]));
            if (random.nextInt(40) == 0) {
                in.publish(batch);
                in.watermark(i);
            }
        }
        in.publish(batch);
    }
}
