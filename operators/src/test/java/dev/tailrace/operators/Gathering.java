package dev.tailrace.operators;

import static java.time.Duration.ofSeconds;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.test.TestJob;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Ways to bring all of a test's rows into one group. */
enum Gathering {
    ONE_WINDOW(Windows.tumbling(ofSeconds(80))),
    MERGED_SLICES(Windows.sliding(ofSeconds(80), ofSeconds(10))),
    MERGED_SESSIONS(Windows.sessions(ofSeconds(6)));

    private static final int PARTS = 8;

    @SuppressWarnings("ImmutableEnumChecker") // Windows is immutable, but has no annotation to say so.
    private final Windows windows;

    Gathering(Windows windows) {
        this.windows = windows;
    }

    /** The result for values of a column a. */
    Row of(DataType type, List<?> values, Aggregate... aggregates) {
        return of(List.of(type), values.stream().map(Collections::singletonList).toList(), false, aggregates);
    }

    /**
     * The result for rows of columns a, b and so on. They come in parts of unequal size, ten seconds apart, and rows of
     * NULLs then bridge the gaps. No state may be left at the end.
     */
    Row of(List<DataType> types, List<? extends List<?>> rows, boolean restoring, Aggregate... aggregates) {
        Schema.Builder schema = Schema.builder().timestamp("ts");
        for (int i = 0; i < types.size(); i++) {
            schema.column(Character.toString('a' + i), types.get(i).nullable());
        }
        Pipeline pipeline = Pipeline.named("gathering");
        pipeline.input("in", schema.build(), EventTime.of("ts").delay(ofSeconds(1000)))
                .groupBy()
                .window(windows)
                .aggregate(Stream.concat(Stream.of(aggregates), Stream.of(Aggregates.count()))
                        .toArray(Aggregate[]::new))
                .output("out");
        TestJob job = TestJob.of(pipeline).restoringAfterEveryStep(restoring);
        for (int i = 0; i < rows.size(); i++) {
            int part = (int) (PARTS * Math.cbrt((double) i / rows.size()));
            publish(job, part * 10, rows.get(i));
        }
        for (int i = 0; i < 2 * PARTS; i++) {
            publish(job, i * 7 % (2 * PARTS) * 5, Collections.nCopies(types.size(), null));
        }
        return job.watermark(1000 * Trades.SECOND).expectNoState().take("out").stream()
                .filter(row -> Long.valueOf(rows.size() + 2L * PARTS).equals(row.getObject("count")))
                .findFirst()
                .orElseThrow();
    }

    private static void publish(TestJob job, int second, List<?> values) {
        RowBuilder row = job.newRow("in");
        row.set(row.schema().timestampField("ts"), second * Trades.SECOND);
        for (int i = 0; i < values.size(); i++) {
            row.setObject(row.schema().fields().get(1 + i), values.get(i));
        }
        job.publish("in", row);
    }
}
